import { writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { onFile } from '../disk/file-error.js';
import { makeFolder } from '../disk/make-folder.js';
import type { Place } from './request.js';

/** Writes a report, if the user has named a file for it. */
export function writeReport(name: string | undefined, text: string, { cwd }: Place): void {
  if (name === undefined) return;
  const path = resolve(cwd, name);
  onFile('write', name, () => {
    makeFolder(dirname(path));
    writeFileSync(path, text);
  });
}
