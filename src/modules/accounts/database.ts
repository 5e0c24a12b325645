import { isAccountNumber } from '../../host/files/account-ids.js';
import { sh, type Script } from '../../host/script.js';

export interface UserEntry {
  readonly name: string;
  readonly password: string;
  readonly uid: number;
  readonly gid: number;
  readonly comment: string;
  readonly home: string;
  readonly shell: string;
}

export interface GroupEntry {
  readonly name: string;
  readonly gid: number;
  readonly members: readonly string[];
}

/** Numbers are days, and -1 where the field is empty. */
export interface ShadowEntry {
  readonly hash: string;
  readonly min: number;
  readonly max: number;
  readonly warn: number;
  readonly inactive: number;
  readonly expires: number;
}

/**
 * Prints an account's line, from the name service or, with `local` or without `getent`, from the host's own file.
 * It prints nothing for an account that is not there, and fails if it cannot tell.
 */
export function lookUp(database: 'passwd' | 'group' | 'shadow', name: string, local = false): Script {
  const file = `/etc/${database}`;
  const fromFile = sh`{ [ ! -e ${file} ] || while IFS= read -r line; do
case $line in ${name}:*) printf '%s\n' "$line"; break ;; esac; done <${file}; }`;
  // getent would take a name of digits for an id.
  if (local || isAccountNumber(name)) return fromFile;
  // 2 is getent's code for a key that it does not find. It gives it too where it may not read the shadow file, and
  // musl's may not know that database, so the file has the last word.
  return sh`if command -v getent >/dev/null; then getent ${database} ${name} || {
code=$?; found=$(${fromFile}) && printf '%s\n' "$found" && { [ -n "$found" ] || [ $code = 2 ]; }; }
else ${fromFile}; fi`;
}

export function parseUser(printed: string | undefined): UserEntry | undefined {
  const [name, password = '', uid, gid, comment = '', home = '', shell = ''] = fieldsOf(printed);
  return name ? { name, password, uid: Number(uid), gid: Number(gid), comment, home, shell } : undefined;
}

export function parseGroups(printed = ''): GroupEntry[] {
  return printed.split('\n').flatMap((line) => {
    const [name, , gid, members = ''] = fieldsOf(line);
    return name && gid ? [{ name, gid: Number(gid), members: members.split(',').filter(Boolean) }] : [];
  });
}

export function parseShadow(printed: string | undefined): ShadowEntry | undefined {
  const fields = fieldsOf(printed);
  const days = (index: number): number => Number(fields[index] || -1);
  const [name, hash = ''] = fields;
  return name ? { hash, min: days(3), max: days(4), warn: days(5), inactive: days(6), expires: days(7) } : undefined;
}

/** By number if it is one that a group has, else by name. */
export function findGroup(groups: readonly GroupEntry[], key: string): GroupEntry | undefined {
  const numbered = isAccountNumber(key) ? groups.find(({ gid }) => gid === Number(key)) : undefined;
  return numbered ?? groups.find(({ name }) => name === key);
}

function fieldsOf(printed = ''): string[] {
  return (printed.split('\n', 1)[0] ?? '').split(':');
}
