// The SSH packages have a bundle and a code cache of their own, so that a run without SSH reads neither.
import { generateKeyPairSync } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Duplex, PassThrough } from 'node:stream';
import { Script } from 'node:vm';
import { build, type Metafile, type Plugin } from 'esbuild';
import { escapeToAscii, FOR_LAUNCHER } from './bundle-options.js';

const BUNDLE = 'dist/cli/ssh.bundle.js';

interface SshPackages {
  readonly ssh2: typeof import('ssh2');
  readonly 'node-ssh': typeof import('node-ssh');
}

/** They would load Node's HTTP and TLS for a feature that is not used. */
const withoutHttpAgents: Plugin = {
  name: 'without-http-agents',
  setup: (bundler) => bundler.onLoad({ filter: /ssh2\/lib\/http-agents\.js$/ }, () => ({ contents: '' })),
};

export async function bundleSsh(): Promise<Metafile> {
  const { metafile } = await build({
    ...FOR_LAUNCHER,
    stdin: {
      contents: `module.exports = { ssh2: require('ssh2'), 'node-ssh': require('node-ssh') };`,
      resolveDir: '.',
    },
    outfile: BUNDLE,
    // ssh2 tries these two native add-ons, and does without them.
    external: ['cpu-features', '*.node'],
    plugins: [withoutHttpAgents],
    banner: { js: '(function (require, __dirname) { const module = {};' },
    footer: { js: 'return module.exports; })' },
  });
  escapeToAscii(BUNDLE);
  const script = new Script(readFileSync(BUNDLE, 'latin1'), { filename: BUNDLE });
  await logInOnce(script.runInThisContext()(createRequire(import.meta.url), 'dist/cli'));
  writeFileSync('dist/cli/ssh.cache', script.createCachedData());
  return metafile;
}

/** Has V8 compile what a login needs. The server is at the other end of two streams, and runs nothing. */
async function logInOnce({ ssh2, 'node-ssh': { NodeSSH } }: SshPackages): Promise<void> {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'prime256v1' });
  const key = privateKey.export({ type: 'sec1', format: 'pem' }).toString();
  const server = new ssh2.Server({ hostKeys: [key] }, (client) => {
    client.on('authentication', (offer) => (offer.method === 'publickey' ? offer.accept() : offer.reject()));
    client.on('session', (accept) =>
      accept().on('exec', (open) => {
        const channel = open();
        channel.stderr.write('ready');
        channel.pipe(channel);
      }),
    );
  });
  const [up, down] = [new PassThrough(), new PassThrough()];
  // ssh2 takes any stream for a socket, though its types do not say so.
  server.injectSocket(Duplex.from({ readable: up, writable: down }) as import('node:net').Socket);
  const ssh = new NodeSSH();
  await ssh.connect({ sock: Duplex.from({ readable: down, writable: up }), username: 'build', privateKey: key });
  await ssh.execCommand('cat', { stdin: 'text' });
  ssh.dispose();
}
