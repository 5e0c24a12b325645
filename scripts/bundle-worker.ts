import { build } from 'esbuild';

/** The code of the worker threads, which the commands and the library share. */
export async function bundleWorker(): Promise<void> {
  await build({
    entryPoints: ['src/template/worker.ts'],
    outfile: 'dist/worker.js',
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    packages: 'external',
    logLevel: 'warning',
  });
}
