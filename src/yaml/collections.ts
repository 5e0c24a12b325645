import type { Position } from '../errors/position.js';
import { LoadError } from '../errors/user-error.js';
import { storedKey } from '../values/dict-keys.js';
import { EncryptedText, sourceText, TemplateText, type RawValue } from '../values/raw-value.js';
import { PyObject, type Scalar } from '../values/value.js';
import { SourceDict, SourceList } from './source-nodes.js';
import { QUOTE_TEMPLATES } from './syntax-error.js';

export interface Node {
  readonly value: RawValue;
  readonly position: Position;
  /** Levels of lists and mappings in `value`. */
  readonly depth: number;
  readonly isMergeKey?: boolean;
}

export interface Entry {
  readonly key: Scalar;
  readonly keyPosition: Position;
}

export interface ComposeRules {
  readonly isJson: boolean;
  /** Whether text may be a template. */
  readonly trusted: boolean;
  readonly encrypted: (ciphertext: string, position: Position) => RawValue;
  readonly onDuplicateKey: (entry: Entry) => void;
}

export function buildSequence(nodes: readonly Node[], tag: string | undefined, position: Position): SourceList {
  const isPairs = tag === '!!omap' || tag === '!!pairs';
  if (!isPairs) requireTag(tag, '!!seq', 'list', position);
  const list = new SourceList(position);
  for (const node of nodes) list.pushAt(isPairs ? toPair(node) : node.value, node.position);
  return list;
}

/** `nodes` holds keys and values in turn. */
export function buildMapping(
  nodes: readonly Node[],
  tag: string | undefined,
  position: Position,
  rules: ComposeRules,
): RawValue {
  if (tag !== '!!set') requireTag(tag, '!!map', 'mapping', position);
  const mapping = new SourceDict(position);
  // Merged entries come first, wherever `<<` is written, and the mapping's own entries replace them.
  forEachPair(nodes, (key, value) => key.isMergeKey && merge(mapping, value));
  const merged = mapping.size > 0 ? new Set(mapping.keys()) : undefined;
  forEachPair(nodes, (keyNode, value) => {
    if (keyNode.isMergeKey) return;
    const key = toKey(keyNode, mapping);
    if (mapping.has(key) && !merged?.delete(key)) rules.onDuplicateKey({ key, keyPosition: keyNode.position });
    mapping.setAt(key, value.value, keyNode.position, value.position);
  });
  if (tag === '!!set') return [...mapping.keys()];
  return rules.isJson && mapping.size === 1 ? fromJsonWrapper(mapping, rules) : mapping;
}

function forEachPair(nodes: readonly Node[], visit: (key: Node, value: Node) => void): void {
  for (let index = 0; index < nodes.length; index += 2) {
    const [key, value] = [nodes[index], nodes[index + 1]];
    if (key && value) visit(key, value);
  }
}

function merge(mapping: SourceDict, { value, position }: Node): void {
  for (const source of Array.isArray(value) ? value.toReversed() : [value]) {
    if (!(source instanceof SourceDict)) throw new LoadError('"<<" takes a mapping or a list of them', { position });
    for (const [key, item] of source) mapping.setAt(key, item, source.keyPosition(key), source.valuePosition(key));
  }
}

function toKey({ value, position }: Node, mapping: SourceDict): Scalar {
  if (typeof value === 'string' || value === null) return value;
  if (value instanceof TemplateText) return value.source;
  if (value instanceof PyObject) return value.text();
  if (typeof value !== 'object') return storedKey(mapping, value);
  if (value instanceof EncryptedText) throw new LoadError('a key cannot be encrypted', { position });
  if (position.file.text.startsWith('{{', position.offset - 1)) {
    throw new LoadError('YAML reads this as a mapping inside a mapping', {
      position: mapping.position,
      hint: QUOTE_TEMPLATES,
    });
  }
  throw new LoadError('a list or mapping cannot be a key', { position });
}

/** JSON has no tags, so Ansible writes `!unsafe` and `!vault` as objects with one key. */
function fromJsonWrapper(mapping: SourceDict, rules: ComposeRules): RawValue {
  const ciphertext = sourceText(mapping.get('__ansible_vault'));
  if (ciphertext !== undefined) return rules.encrypted(ciphertext, mapping.position);
  return sourceText(mapping.get('__ansible_unsafe')) ?? mapping;
}

function toPair({ value, position }: Node): RawValue {
  const [pair, ...others] = value instanceof SourceDict ? value : [];
  if (pair === undefined || others.length > 0) throw new LoadError('expected a mapping with one key', { position });
  return pair;
}

function requireTag(tag: string | undefined, own: string, kind: string, position: Position): void {
  if (tag !== undefined && tag !== '!' && tag !== own) {
    throw new LoadError(`the tag of this ${kind} is unknown, or is not one for a ${kind}`, { position });
  }
}
