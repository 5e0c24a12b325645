import { statSync } from 'node:fs';
import { hostname, userInfo } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { isFile } from '../disk/status.js';
import { onFile } from '../disk/file-error.js';
import { LIMITS } from '../errors/limits.js';
import { displayPath } from '../errors/position.js';
import { UserError } from '../errors/user-error.js';
import { PyDateTime } from '../values/dates.js';
import { UTF8 } from '../values/encoding.js';
import { toText } from '../values/print.js';
import { sourceText, type RawValue } from '../values/raw-value.js';
import { sourceFileOf } from '../vault/decrypted.js';
import { timeNow } from './clock.js';
import { templateProgram } from './compile/program.js';
import type { FileUse, TemplateServices, Templater, Variables } from './contract.js';
import { managedNote } from './managed-note.js';
import { localAccounts } from './posix-path.js';
import type { Rules, Template } from './runtime/frame.js';
import { playbookFolder, searchFolders } from './search-path.js';
import { withPlainNewlines } from './syntax/parse.js';
import type { Syntax } from './syntax/syntax.js';

export interface TemplateFile extends Template {
  /** A file with no Jinja in it is not rendered at all, and so keeps even its CRLF. */
  readonly plainText: string | undefined;
}

const parsedFiles = (): Map<string, { readonly bytes: Buffer; readonly file: TemplateFile }> => new Map();

/** A file is read each time, since a task may have changed it, and parsed only if it has. Each use has its own. */
export function loadTemplateFile(
  path: string,
  syntax: Syntax,
  use: FileUse | 'included',
  from: TemplateServices,
): TemplateFile {
  const bytes = from.readFile(path);
  const key = JSON.stringify([path, syntax, use]);
  const known = from.caches.of(parsedFiles);
  const before = known.get(key);
  if (before?.bytes.equals(bytes)) return before.file;
  if (bytes.length > LIMITS.fileBytes)
    throw new UserError(`${displayPath(path)} has more than ${LIMITS.fileBytes} bytes`);

  const source = UTF8.decode(bytes);
  const origin = { source, position: { file: sourceFileOf(path, bytes, withPlainNewlines(source)), offset: 0 } };
  // Ansible reads the `#jinja2:` line of the outermost file only.
  const program = templateProgram(origin, syntax, use !== 'included');
  const marks = [syntax.variableStart, syntax.blockStart, syntax.commentStart];
  const isPlain = !source.startsWith('#jinja2:') && !marks.some((mark) => source.includes(mark));
  const file = { program, origin, plainText: isPlain ? source : undefined };
  known.set(key, { bytes, file });
  return file;
}

/** The file that `include`, `import` or `extends` means. `from` is the outermost template file, if there is one. */
export function findIncluded(name: string, from: string | undefined, templater: Templater): string | undefined {
  if (name.split('/').includes('..')) return undefined;
  const folders =
    from === undefined
      ? [playbookFolder(templater)]
      : [...searchFolders(templater), dirname(from)].flatMap((folder) => [join(folder, 'templates'), folder]);
  return folders.map((folder) => join(folder, name)).find(isFile);
}

/** The variables that only a template file has. They cost system calls, so each is found when it is read. */
export function withFileVariables(
  variables: Variables,
  path: string,
  services: TemplateServices,
  rules: Rules,
): Variables {
  const status = (): { uid: number; mtimeMs: number } => onFile('read', path, () => statSync(path));
  const modified = (): PyDateTime => PyDateTime.at(status().mtimeMs, 'local');
  const fields = {
    file: () => sourceText(variables.get('template_path')) ?? path,
    host: hostname,
    uid: () => toText(ownerName(status().uid)),
  };
  const ownNote = (): RawValue | undefined =>
    rules.variablesHideFileVariables ? variables.get('ansible_managed') : undefined;
  const own = new Map<string, () => RawValue>([
    ['ansible_managed', () => ownNote() ?? managedNote({ fields, modified }, services)],
    ['template_fullpath', () => resolve(services.cwd, path)],
    ['template_host', hostname],
    ['template_uid', () => ownerName(status().uid)],
    ['template_mtime', modified],
    ['template_run_date', () => PyDateTime.at(timeNow(), 'local')],
  ]);
  return {
    get: (name) => (own.has(name) ? own.get(name)?.() : variables.get(name)),
    names: () => [...variables.names(), ...own.keys()],
  };
}

function ownerName(uid: number): string | bigint {
  const listed = localAccounts('passwd').find(([, , id]) => id === String(uid))?.[0];
  return listed ?? (uid === process.getuid?.() ? userInfo().username : BigInt(uid));
}
