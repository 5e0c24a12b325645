import { readFileSync } from 'node:fs';
import { onFile } from '../../disk/file-error.js';
import { UserError } from '../../errors/user-error.js';

/** The ways in which Ansible's manual lets a module take its arguments. */
export type Convention = 'python' | 'embedded-json' | 'json-file' | 'key-value-file' | 'binary';

export interface ModuleFile {
  readonly path: string;
  readonly content: Buffer;
  readonly convention: Convention;
}

export const JSON_MARK = '<<INCLUDE_ANSIBLE_MODULE_JSON_ARGS>>';
const COMMON_MARK = '#<<INCLUDE_ANSIBLE_MODULE_COMMON>>';
const SHARED_IMPORT =
  /^\s*(?:from|import) +(?:ansible\.|ansible_collections\.\w+\.\w+\.plugins\.|\.{2,})module_utils\b/m;

export function readModule(path: string): ModuleFile {
  const content = onFile('read', path, () => readFileSync(path));
  if (content.subarray(0, 1024).includes(0)) return { path, content, convention: 'binary' };
  const text = content.toString('latin1');
  if (text.includes(COMMON_MARK)) {
    const expanded = text.replace(COMMON_MARK, 'from ansible.module_utils.basic import *');
    return { path, content: Buffer.from(expanded, 'latin1'), convention: 'python' };
  }
  return { path, content, convention: conventionOf(text) };
}

export function lackOfCore(name: string): UserError {
  return new UserError(`the Python module '${name}' needs ansible-core's module_utils, and no ansible-core was found`, {
    hint: 'install ansible-core on this machine, or name its directory in CONN3X_ANSIBLE_CORE',
  });
}

function conventionOf(text: string): Convention {
  if (SHARED_IMPORT.test(text)) return 'python';
  if (text.includes(JSON_MARK)) return 'embedded-json';
  return text.includes('WANT_JSON') ? 'json-file' : 'key-value-file';
}
