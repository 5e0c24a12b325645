// Node takes longer to find, parse and compile hundreds of files than a short playbook takes to run.
// So the commands are one file, with the packages that they start with, and V8's compiled code lies beside it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build, type Metafile } from 'esbuild';
import { bundleWorker } from './bundle-worker.js';

const COMMANDS = ['playbook', 'adhoc', 'inventory', 'vault', 'test'];
const BUNDLE = 'dist/cli/commands.bundle.js';

export async function bundleCommands(): Promise<void> {
  const starts = COMMANDS.map((name) => `if (__command === '${name}') require('./${name}.ts');`);
  const { metafile } = await build({
    stdin: { contents: starts.join('\n'), resolveDir: 'src/cli' },
    outfile: BUNDLE,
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
    banner: { js: '(function (require, __dirname, __packageFile, __command) {' },
    footer: { js: '})' },
    metafile: true,
    logLevel: 'warning',
  });
  writeFileSync('dist/cli/package.json', '{ "type": "commonjs" }\n');
  writeFileSync('dist/cli/LICENSES.txt', licencesOf(metafile));
  escapeToAscii(BUNDLE);
  const launcher = readFileSync('scripts/launcher.cjs');
  for (const name of COMMANDS) writeFileSync(`dist/cli/${name}.js`, launcher, { mode: 0o755 });
  await bundleWorker();
  warmUp();
}

/** esbuild leaves regular expressions as they are, and one wide character makes Node decode the file at two bytes each. */
function escapeToAscii(path: string): void {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(path, readFileSync(path, 'utf8').replace(/[\u0080-\uffff]/g, escape));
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
