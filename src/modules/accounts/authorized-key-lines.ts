import { ModuleFailure } from '../module.js';

export interface PublicKey {
  readonly options: readonly string[];
  readonly type: string;
  readonly blob: string;
  readonly comment: string;
}

export interface KeyEdit {
  readonly keys: readonly PublicKey[];
  readonly state: 'present' | 'absent';
  /** Every other line goes, comments too. */
  readonly exclusive: boolean;
}

const KEY_LINE =
  /^\s*(?:((?:"(?:\\.|[^"\\])*"|[^"#\s])(?:"(?:\\.|[^"\\])*"|[^"])*?)\s+)??((?:sk-)?(?:ssh|ecdsa|rsa)-[\w@.-]+)\s+(\S+)(.*)$/s;

/** The keys in a task's text, with the task's options and comment in place of their own. */
export function parseWantedKeys(text: string, options: string | undefined, comment: string | undefined): PublicKey[] {
  const given = text.split(/\r?\n|\r/).filter((line) => line !== '' && !line.startsWith('#'));
  return given.map((line) => {
    const key = parseKey(line);
    if (!key) throw new ModuleFailure(`invalid key specified: ${line}`);
    return { ...key, ...(options !== undefined && { options: splitOptions(options) }), ...(comment && { comment }) };
  });
}

/** The file's new text, or `undefined` if it is as wanted. A key that differs moves to the end. */
export function editKeys(text: string, { keys, state, exclusive }: KeyEdit): string | undefined {
  const old = (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => ({ line, key: parseKey(line) }));
  const wanted = new Map(keys.map((key) => [key.blob, key]));
  const isHeld = (key: PublicKey): boolean => isSame(old.findLast((entry) => entry.key?.blob === key.blob)?.key, key);
  const added = state === 'present' ? [...wanted.values()].filter((key) => !isHeld(key)) : [];
  const kept = old.filter(({ key }) => {
    const match = key && wanted.get(key.blob);
    return state === 'absent' ? !match : match ? !added.includes(match) : !exclusive;
  });
  if (added.length === 0 && kept.length === old.length) return undefined;
  return [...kept.map(({ line }) => (line.endsWith('\n') ? line : `${line}\n`)), ...added.map(keyLine)].join('');
}

function parseKey(line: string): PublicKey | undefined {
  const [, options = '', type, blob = '', comment = ''] = KEY_LINE.exec(line) ?? [];
  return type === undefined
    ? undefined
    : { options: splitOptions(options), type, blob, comment: comment.trim().split(/\s+/).join(' ') };
}

function splitOptions(text: string): string[] {
  return (text.match(/(?:"(?:\\.|[^"\\])*"|[^,])+/g) ?? []).map((option) => option.trim());
}

/** The order of options means nothing to sshd. */
function isSame(held: PublicKey | undefined, wanted: PublicKey): boolean {
  const normal = (key: PublicKey): string =>
    keyLine({ ...key, options: key.options.toSorted(), comment: key.comment.trim().split(/\s+/).join(' ') });
  return held !== undefined && normal(held) === normal(wanted);
}

/** Ansible leaves a space at the end where there is no comment. */
function keyLine({ options, type, blob, comment }: PublicKey): string {
  return `${options.length > 0 ? `${options.join(',')} ` : ''}${type} ${blob} ${comment}\n`;
}
