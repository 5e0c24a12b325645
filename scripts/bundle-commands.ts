// Node takes longer to find, parse and compile hundreds of files than a short playbook takes to run.
// So the commands are one file, with the packages that they start with, and V8's compiled code lies beside it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build, type Metafile } from 'esbuild';
import { escapeToAscii, FOR_LAUNCHER } from './bundle-options.js';
import { bundleSsh } from './bundle-ssh.js';
import { bundleWorker } from './bundle-worker.js';

const COMMANDS = ['playbook', 'adhoc', 'inventory', 'vault', 'test'];
const BUNDLE = 'dist/cli/commands.bundle.js';

export async function bundleCommands(): Promise<void> {
  const starts = COMMANDS.map((name) => `if (__command === '${name}') require('./${name}.ts');`);
  const { metafile } = await build({
    ...FOR_LAUNCHER,
    stdin: { contents: starts.join('\n'), resolveDir: 'src/cli' },
    outfile: BUNDLE,
    // The launcher serves the first two. The third is large, and seldom needed.
    external: ['ssh2', 'node-ssh', 'mime-types'],
    minify: true,
    sourcemap: 'external',
    sourcesContent: false,
    define: { 'import.meta.url': '__packageFile' },
    banner: { js: '(function (require, __dirname, __packageFile, __command) {' },
    footer: { js: '})' },
  });
  writeFileSync('dist/cli/package.json', '{ "type": "commonjs" }\n');
  writeFileSync('dist/cli/LICENSES.txt', licencesOf([metafile, await bundleSsh()]));
  escapeToAscii(BUNDLE);
  const launcher = readFileSync('scripts/launcher.cjs');
  for (const name of COMMANDS) writeFileSync(`dist/cli/${name}.js`, launcher, { mode: 0o755 });
  await bundleWorker();
  warmUp();
}

/** A cache of every function takes longer to load than it saves, so it holds those that one short run has used. */
function warmUp(): void {
  const folder = mkdtempSync(join(tmpdir(), 'conn3x-build-'));
  const demo = [
    '-i',
    resolve('inventory/local.ini'),
    resolve('playbooks/durable.yml'),
    '-e',
    JSON.stringify({ folder }),
  ];
  try {
    execFileSync(process.execPath, [resolve('dist/cli/playbook.js'), ...demo], {
      cwd: folder,
      env: { PATH: process.env['PATH'], HOME: folder, CONN3X_WRITE_CODE_CACHE: '1' },
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  } catch {
    console.warn('conn3x-playbook could not be tried out here, and may start more slowly');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function licencesOf(bundles: readonly Metafile[]): string {
  const paths = bundles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = paths.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  return [...new Set(folders)]
    .toSorted()
    .map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
      const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
      return [
        `${name} ${version} (${license ?? 'see below'})`,
        ...texts.map((file) => readFileSync(`${folder}/${file}`, 'utf8')),
      ].join('\n\n');
    })
    .join('\n\n');
}
