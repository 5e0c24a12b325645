import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isFile } from '../../disk/status.js';
import { onFile } from '../../disk/file-error.js';
import { displayPath } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import { isDict, type Value } from '../../values/value.js';
import { parseYamlData } from '../../yaml/parse.js';
import { RunMemory } from '../run-memory.js';
import { BUILTIN, type Places } from './places.js';

/** What a collection's `meta/runtime.yml` says of one plugin. */
export interface Route {
  readonly redirect: string | undefined;
  /** Why it was removed. */
  readonly tombstone: string | undefined;
  readonly actionPlugin: string | undefined;
}

const texts = new RunMemory<string>();
const trees = new RunMemory<Value>();

export function routeOf(places: Places, collection: string, kind: string, name: string): Route | undefined {
  const entry = runtimeEntry(places, collection, ['plugin_routing', kind], name);
  if (!isDict(entry)) return undefined;
  const text = (value: Value | undefined): string | undefined => (typeof value === 'string' ? value : undefined);
  return {
    redirect: text(entry.get('redirect')),
    tombstone: entry.has('tombstone') ? (text(at(entry, ['tombstone', 'warning_text'])) ?? '') : undefined,
    actionPlugin: text(entry.get('action_plugin')),
  };
}

export function runtimeEntry(places: Places, collection: string, path: string[], key: string): Value | undefined {
  const root = places.collection(collection);
  if (root === undefined) return undefined;
  const file = join(root, collection === BUILTIN ? 'config/ansible_builtin_runtime.yml' : 'meta/runtime.yml');
  const text = texts.recall(places.settings, file, () =>
    isFile(file) ? onFile('read', file, () => readFileSync(file, 'utf8')) : '',
  );
  const excerpt = excerptFor(text, key, path.length);
  if (excerpt === undefined) return undefined;
  return at(
    trees.recall(places.settings, `${file} ${excerpt === text ? '' : `${path.length} ${key}`}`, () =>
      parse(file, excerpt),
    ),
    [...path, key],
  );
}

/**
 * The part of the file that can bear on `key`. These files run to 10,000 lines, and parsing one whole would take longer
 * than a short run does. One that is not in plain block style, indented by two spaces, is kept whole.
 */
function excerptFor(text: string, key: string, depth: number): string | undefined {
  if (!text.includes(key)) return undefined;
  if (text.length < 20_000 || /(^|\s)[&*]\w|: +[[{]|^( {1}| {3}| {5})\w+:$/m.test(text)) return text;
  const indent = ' '.repeat(2 * depth);
  let inside = false;
  const isKept = (line: string): boolean => {
    if (/^\s*(#|$)/.test(line)) return false;
    if (!line.startsWith(indent)) return !(inside = false);
    if (/^[^\s-]/.test(line.slice(indent.length))) inside = line.includes(key);
    return inside;
  };
  return text.split('\n').filter(isKept).join('\n');
}

function parse(file: string, text: string): Value {
  try {
    return parseYamlData(text);
  } catch (cause) {
    if (!(cause instanceof UserError)) throw cause;
    throw new UserError(`cannot read ${displayPath(file)}: ${cause.message}`, { cause });
  }
}

export function at(tree: Value | undefined, path: readonly string[]): Value | undefined {
  return path.reduce((value, key) => (isDict(value) ? value.get(key) : undefined), tree);
}
