import type { Position } from '../errors/position.js';
import { LoadError } from '../errors/user-error.js';
import type { Expression } from '../template/contract.js';
import { toText } from '../values/print.js';
import { EncryptedText, isRawDict, TemplateText, type RawDict, type RawValue } from '../values/raw-value.js';
import { SourceDict, SourceList } from '../yaml/source-nodes.js';
import type { Keyword, Reference } from './tree.js';

/** A keyword's value as a list: a lone value is a list of one, and null is no item. */
export function itemsAt(node: SourceDict, key: string): Keyword[] {
  return itemsOf({ value: node.get(key) ?? null, position: node.valuePosition(key) });
}

export function itemsOf({ value, position }: Keyword): Keyword[] {
  const placeOf = (index: number): Position => (value instanceof SourceList ? value.itemPosition(index) : position);
  return (Array.isArray(value) ? value : [value])
    .map((item, index) => ({ value: item, position: placeOf(index) }))
    .filter((item) => item.value !== null);
}

export function conditionsAt(node: SourceDict, key: string): Expression[] {
  return itemsAt(node, key).map(({ value, position }) => ({ source: writtenText(value), position }));
}

export function referencesAt(node: SourceDict, key: string): Reference[] {
  return itemsAt(node, key).map(({ value, position }) => ({ name: writtenText(value), position }));
}

export function mappingAt(node: SourceDict, key: string): RawDict {
  const value = node.get(key);
  return isRawDict(value) ? value : new Map();
}

/** The entries of these dicts, of which a later one wins, each with the place where it was written or else `near`. */
export function overlaid(near: Position, ...dicts: readonly RawDict[]): SourceDict {
  const joined = new SourceDict(near);
  for (const dict of dicts) {
    for (const [key, value] of dict) {
      if (dict instanceof SourceDict) joined.setAt(key, value, dict.keyPosition(key), dict.valuePosition(key));
      else joined.setAt(key, value, near, near);
    }
  }
  return joined;
}

/** The entries whose keys are chosen. */
export function partOf(node: SourceDict, isChosen: (key: string) => boolean): SourceDict {
  const part = overlaid(node.position, node);
  for (const key of node.keys()) if (!isChosen(String(key))) part.delete(key);
  return part;
}

export function requireMapping({ value, position }: Keyword, what: string): SourceDict {
  if (value instanceof SourceDict) return value;
  throw new LoadError(`${what} must be a mapping`, { position });
}

/** The mappings of a file or a keyword that lists them. Nothing at all is an empty list. */
export function requireMappings(list: Keyword, what: string): SourceDict[] {
  if (list.value !== null && !Array.isArray(list.value)) {
    throw new LoadError(`expected a list, with a dash before each ${what}`, { position: list.position });
  }
  return itemsOf(list).map((item) => requireMapping(item, `a ${what}`));
}

/** A value as it was written, with no template rendered and no secret opened. */
export function writtenText(value: RawValue): string {
  if (value instanceof TemplateText) return value.source;
  if (value instanceof EncryptedText) return '!vault';
  if (Array.isArray(value)) return `[${value.map(writtenText).join(', ')}]`;
  if (!isRawDict(value)) return toText(value);
  return `{${[...value].map(([key, item]) => `${toText(key)}: ${writtenText(item)}`).join(', ')}}`;
}

/** The start of a whole file, for faults that have no nearer place. */
export function contentOf(path: string, value: RawValue): Keyword {
  const parsed = value instanceof SourceDict || value instanceof SourceList;
  return { value, position: parsed ? value.position : { file: { path, text: '', secret: true }, offset: 0 } };
}
