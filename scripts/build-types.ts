// Writes the declarations of what the package exports, and of nothing behind it.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PUBLIC = ['index.d.ts', 'report/json-event-types.d.ts'];

const all = mkdtempSync(join(tmpdir(), 'conn3x-types-'));
try {
  const flags = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--noCheck', '--rootDir', '.'];
  execFileSync('tsc', [...flags, '--outDir', all], { stdio: 'inherit' });
  for (const file of PUBLIC) cpSync(join(all, 'src', file), join('dist/types', file));
} finally {
  rmSync(all, { recursive: true });
}
