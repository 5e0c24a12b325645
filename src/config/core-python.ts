import { delimiter, join } from 'node:path';
import { isFile } from '../disk/status.js';
import type { Environment } from './setting-types.js';

/** The Python that the package `ansible` in this folder is installed for, since plugins import its other packages. */
export function interpreterOf(core: string, env: Environment): string {
  const [, prefix, name = 'python3'] = /^(.*)\/lib(?:64)?\/(python3[\d.]*)\/(?:site|dist)-packages\//.exec(core) ?? [];
  const own = prefix === undefined ? [] : [join(prefix, 'bin', name)];
  const folders = (env['PATH'] ?? '').split(delimiter).filter((folder) => folder.startsWith('/'));
  const onPath = [name, 'python3'].flatMap((program) => folders.map((folder) => join(folder, program)));
  return [...own, ...onPath].find(isFile) ?? '/usr/bin/python3';
}
