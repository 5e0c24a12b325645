import { UserError } from '../../errors/user-error.js';
import { Bytes } from '../../values/bytes.js';
import { PyDate, PyDateTime } from '../../values/dates.js';
import { compare } from '../../values/equality.js';
import { repr, typeName } from '../../values/print.js';
import { isScalar, PyObject, type Dict, type Scalar, type Value } from '../../values/value.js';
import { Walk } from '../../values/walk.js';
import { kindOfPlain, type ScalarKind } from '../scalars.js';
import type { ScalarStyle, YamlStyle } from './style.js';

export type YamlNode = ScalarNode | CollectionNode | { readonly kind: 'alias'; readonly anchor: string };

export interface ScalarNode {
  readonly kind: ScalarKind;
  readonly text: string;
  readonly style: ScalarStyle;
  /** Whether it reads back as its kind when it has no quotes. */
  readonly plainIsSafe: boolean;
  readonly tag?: string;
}

/** Text that is written as a `|` block after a tag, as `!vault` values are. */
export class TaggedBlock extends PyObject {
  readonly typeName = 'str';

  constructor(
    readonly tag: string,
    readonly content: string,
  ) {
    super();
  }

  repr(): string {
    return repr(this.content);
  }
}

export type CollectionNode = { anchor?: string; flow: boolean } & (
  | { readonly kind: 'seq'; readonly items: YamlNode[] }
  | { readonly kind: 'map'; readonly items: [key: ScalarNode, value: YamlNode][] }
);

/** A value as YAML's nodes. A list or dict that occurs again becomes an alias. */
export function represent(root: Value, style: YamlStyle): YamlNode {
  const seen = new Map<Value, CollectionNode>();
  const walk = new Walk();
  let anchors = 0;

  function nodeOf(value: Value, depth: number): YamlNode {
    const block = typeof value === 'string' ? style.tagged?.(value) : undefined;
    if (block) return blockNode(block);
    if (isScalar(value)) return scalarNode(value, style);
    if (value instanceof PyObject) return objectNode(value, style) ?? nodeOf(itemsOfView(value), depth);
    const earlier = seen.get(value);
    if (earlier) return { kind: 'alias', anchor: (earlier.anchor ??= `id${String(++anchors).padStart(3, '0')}`) };
    walk.enter(value, depth);
    const node: CollectionNode = { kind: Array.isArray(value) ? 'seq' : 'map', items: [], flow: false };
    seen.set(value, node);
    if (node.kind === 'seq' && Array.isArray(value)) for (const item of value) node.items.push(nodeOf(item, depth + 1));
    if (node.kind === 'map' && value instanceof Map) {
      for (const [key, item] of entriesOf(value, style))
        node.items.push([scalarNode(key, style), nodeOf(item, depth + 1)]);
    }
    node.flow = style.flow ?? node.items.flat().every((item) => 'style' in item && item.style === '');
    return node;
  }

  return nodeOf(root, 0);
}

/** Keys that have no order among them stay as they are. */
function entriesOf(dict: Dict, { sortKeys = true }: YamlStyle): [Scalar, Value][] {
  const entries = [...dict];
  const sortable =
    entries.every(([key]) => typeof key === 'string') ||
    entries.every(([key]) => key !== null && typeof key !== 'string');
  return sortKeys && sortable ? entries.sort(([a], [b]) => compare(a, b)) : entries;
}

function scalarNode(value: Scalar, { scalarStyle: style = '', linesAsBlocks }: YamlStyle): ScalarNode {
  if (typeof value === 'string') {
    const plainIsSafe = !/^(?:<<|=)$/.test(value) && kindOfPlain(value) === 'str';
    return { kind: 'str', text: value, style: linesAsBlocks && value.includes('\n') ? '|' : style, plainIsSafe };
  }
  if (typeof value === 'number') return { kind: 'float', text: floatText(value), style, plainIsSafe: true };
  const kind = value === null ? 'null' : typeof value === 'bigint' ? 'int' : 'bool';
  return { kind, text: String(value), style, plainIsSafe: true };
}

/** YAML 1.1 knows a float by its dot. */
function floatText(value: number): string {
  return repr(value)
    .replace(/inf|nan/, '.$&')
    .replace(/^(-?\d)e/, '$1.0e');
}

function objectNode(value: PyObject, { scalarStyle: style = '' }: YamlStyle): ScalarNode | undefined {
  if (value instanceof PyDate || value instanceof PyDateTime) {
    return { kind: 'timestamp', text: value.text(), style, plainIsSafe: true };
  }
  if (value instanceof TaggedBlock) return blockNode(value);
  if (!(value instanceof Bytes)) return undefined;
  const text = value.data.toString('base64').replace(/.{1,76}/g, '$&\n');
  return { kind: 'binary', text, style: '|', plainIsSafe: false };
}

function blockNode({ tag, content }: Pick<TaggedBlock, 'tag' | 'content'>): ScalarNode {
  return { kind: 'str', tag, text: content, style: '|', plainIsSafe: false };
}

function itemsOfView(value: PyObject): Value[] {
  if (!value.items) throw new UserError(`a value of type ${typeName(value)} cannot be written as YAML`);
  return value.items();
}
