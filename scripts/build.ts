// Bundles each command and the library into dist/. Node takes longer to find and link hundreds of small
// files than a short playbook takes to run; what is imported lazily stays in chunks of its own.
import { build } from 'esbuild';
import { sourceFiles } from './source-files.js';
import { compileSchemas, writeEditorSchemas } from './compile-schemas.js';
import { rmSync } from 'node:fs';

compileSchemas();
writeEditorSchemas();
rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: sourceFiles('src').filter((path) => /^src\/(index|cli\/(playbook|vault|test))\.ts$/.test(path)),
  outbase: 'src',
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  logLevel: 'warning',
});
