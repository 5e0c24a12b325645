import { existsSync, linkSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { makeFolder } from '../../disk/make-folder.js';
import { onFile } from '../../disk/file-error.js';
import { UserError } from '../../errors/user-error.js';
import { toText } from '../../values/print.js';
import type { Value } from '../../values/value.js';
import type { RunCaches } from '../caches.js';
import { CHARACTER_CLASSES } from '../passwords/characters.js';
import { hashPassword, randomSalt } from '../passwords/hash-password.js';
import { expandUser } from '../posix-path.js';
import { Random } from '../random/random.js';
import { playbookFolder } from '../search-path.js';
import { forEachTerm, type Options } from './options.js';
import type { LookupTable } from './table.js';

/** What a password file holds: `password salt=… ident=…`. */
interface Stored {
  readonly password: string;
  readonly salt?: string | undefined;
  readonly ident?: string | undefined;
}

export const passwordLookups: LookupTable = {
  password: (terms, args, { templater }) =>
    forEachTerm(
      terms,
      args,
      (name, options) => [
        passwordAt(
          resolve(playbookFolder(templater), expandUser(name, templater.services.env)),
          options,
          templater.services.caches,
        ),
      ],
      {
        names: ['length', 'encrypt', 'chars', 'ident', 'seed'],
        refusal: (name) => `Unrecognized parameter(s) given to password lookup: ${name}`,
      },
    ),
};

function passwordAt(path: string, options: Options, caches: RunCaches): string {
  const [alphabet, length] = [alphabetOf(options.value('chars')), options.integer('length') ?? 20];
  const [scheme, ident, seed] = [options.text('encrypt'), options.text('ident'), options.text('seed')];
  options.refuseUnread();
  const before = path !== '/dev/null' && existsSync(path) ? readStored(path) : undefined;
  if (ident && before?.ident && ident !== before.ident) {
    throw new UserError(`the ident '${ident}' differs from the stored one, '${before.ident}'`);
  }
  const stored: Stored = {
    password: before?.password ?? new Random(seed).text(alphabet, length),
    salt: before?.salt ?? (scheme && randomSalt(scheme)),
    ident: before?.ident ?? (scheme === 'bcrypt' ? (ident ?? '2b') : undefined),
  };
  const isSaved = path === '/dev/null' || (before && textOf(before) === textOf(stored));
  if (!isSaved && !save(path, stored, before !== undefined)) return passwordAt(path, options, caches);
  return scheme ? hashPassword(stored.password, scheme, stored, caches) : stored.password;
}

/** In a text, commas part the classes, and two of them stand for a comma. Ansible leaves quotes out. */
function alphabetOf(chars: Value = ['ascii_letters', 'digits', '.,:-_']): string {
  const text = toText(chars);
  const classes = Array.isArray(chars)
    ? chars.map(toText)
    : [...(text.includes(',,') ? [','] : []), ...text.split(',').map((name) => name.trim())];
  return classes
    .map((name) => CHARACTER_CLASSES.get(name) ?? name)
    .join('')
    .replace(/["']/g, '');
}

function readStored(path: string): Stored {
  const text = onFile('read', path, () => readFileSync(path, 'utf8')).trimEnd();
  const [, password = text, salt, ident] = /^(.*) salt=(.*?)(?: ident=(.*))?$/s.exec(text) ?? [];
  return { password, salt, ident };
}

function textOf({ password, salt, ident }: Stored): string {
  return `${password}${salt ? ` salt=${salt}` : ''}${salt && ident ? ` ident=${ident}` : ''}\n`;
}

/** False if another run made the file first. Its password then stands, since hosts may have it already. */
function save(path: string, stored: Stored, replaces: boolean): boolean {
  const draft = `${path}.${process.pid}.new`;
  return onFile('write', path, () => {
    makeFolder(dirname(path), 0o700);
    writeFileSync(draft, textOf(stored), { mode: 0o600, flush: true });
    try {
      (replaces ? renameSync : linkSync)(draft, path);
      return true;
    } catch (error) {
      if (replaces || !existsSync(path)) throw error;
      return false;
    } finally {
      rmSync(draft, { force: true });
    }
  });
}
