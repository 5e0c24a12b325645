// Node takes longer to find, parse and compile hundreds of files than a short playbook takes to run.
// So each command is one file, with the packages that it starts with, and V8's compiled code lies beside it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build, type Metafile } from 'esbuild';
import { bundleWorker } from './bundle-worker.js';

const COMMANDS = ['playbook', 'vault', 'test'];

export async function bundleCommands(): Promise<void> {
  const { metafile } = await build({
    entryPoints: COMMANDS.map((name) => ({ in: `src/cli/${name}.ts`, out: `${name}.bundle` })),
    outdir: 'dist/cli',
    bundle: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    supported: { 'dynamic-import': false },
    // ssh2 tries these two native add-ons, and does without them.
    external: ['cpu-features', '*.node'],
    minifyWhitespace: true,
    lineLimit: 200,
    define: { 'import.meta.url': '__packageFile' },
    banner: { js: '(function (require, __dirname, __packageFile) {' },
    footer: { js: '})' },
    metafile: true,
    logLevel: 'warning',
  });
  writeFileSync('dist/cli/package.json', '{ "type": "commonjs" }\n');
  writeFileSync('dist/cli/LICENSES.txt', licencesOf(metafile));
  for (const name of COMMANDS) {
    escapeToAscii(`dist/cli/${name}.bundle.js`);
    writeFileSync(`dist/cli/${name}.js`, readFileSync('scripts/launcher.cjs'), { mode: 0o755 });
    warmUp(name);
  }
  await bundleWorker();
}

/** esbuild leaves regular expressions as they are, and one wide character makes Node decode the file at two bytes each. */
function escapeToAscii(path: string): void {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(path, readFileSync(path, 'utf8').replace(/[\u0080-\uffff]/g, escape));
}

/** A cache of every function takes longer to load than it saves, so it holds those that one short run has used. */
function warmUp(name: string): void {
  const folder = mkdtempSync(join(tmpdir(), 'conn3x-build-'));
  const demo = [
    '-i',
    resolve('inventory/local.ini'),
    resolve('playbooks/durable.yml'),
    '-e',
    JSON.stringify({ folder }),
  ];
  try {
    execFileSync(process.execPath, [resolve(`dist/cli/${name}.js`), ...(name === 'playbook' ? demo : ['--help'])], {
      cwd: folder,
      env: { PATH: process.env['PATH'], HOME: folder, CONN3X_WRITE_CODE_CACHE: '1' },
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  } catch {
    console.warn(`conn3x-${name} could not be tried out here, and may start more slowly`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function licencesOf({ inputs }: Metafile): string {
  const folders = Object.keys(inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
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
