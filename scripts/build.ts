import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { bundleCommands } from './bundle-commands.js';
import { compileSchemas, writeEditorSchemas } from './compile-schemas.js';

compileSchemas();
writeEditorSchemas();
rmSync('dist', { recursive: true, force: true });
await bundleCommands();
await build({
  entryPoints: ['src/index.ts'],
  outdir: 'dist',
  chunkNames: 'library/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  logLevel: 'warning',
});
