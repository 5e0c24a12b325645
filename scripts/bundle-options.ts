import { readFileSync, writeFileSync } from 'node:fs';
import type { BuildOptions } from 'esbuild';

/** What the bundles that `launcher.cjs` loads have in common. */
export const FOR_LAUNCHER = {
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  supported: { 'dynamic-import': false },
  minifyWhitespace: true,
  lineLimit: 200,
  metafile: true,
  logLevel: 'warning',
} as const satisfies BuildOptions;

/** esbuild leaves regular expressions as they are, and one wide character makes Node decode the file at two bytes each. */
export function escapeToAscii(path: string): void {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(path, readFileSync(path, 'utf8').replace(/[\u0080-\uffff]/g, escape));
}
