import {
  CHOMPING_MODE,
  EVENT_ID,
  getScalarValue,
  SCALAR_STYLE,
  type AliasEvent,
  type MappingEvent,
  type ScalarEvent,
  type SequenceEvent,
} from 'js-yaml';
import { LIMITS } from '../errors/limits.js';
import type { Position, SourceFile } from '../errors/position.js';
import { LoadError, UserError } from '../errors/user-error.js';
import { trustedText } from '../values/raw-value.js';
import { buildMapping, buildSequence, type ComposeRules, type Node } from './collections.js';
import { tooManyValues, type EventStream } from './events.js';
import { isScalarKind, kindOfJson, kindOfPlain, SCALAR_READERS } from './scalars.js';
import { refuseNoBreakSpace, tooDeep } from './syntax-error.js';

type NodeEvent = ScalarEvent | SequenceEvent | MappingEvent;

/** Long text weighs as several values, so that aliases cannot multiply it without bound. */
const CHARACTERS_PER_VALUE = 64;

/** Turns the events of one file into values. */
export class Composer {
  private index = 0;
  private size = 0;
  /** Where the last node was. A value that is left out has no place of its own. */
  private lastOffset = 0;
  /** An anchor has no node while that node is still being read. */
  private readonly anchors = new Map<string, { node: Node; size: number } | undefined>();

  constructor(
    private readonly file: SourceFile,
    private readonly stream: EventStream,
    private readonly rules: ComposeRules,
  ) {}

  /** The value of the next document, or `undefined` if there is none. */
  nextDocument(): Node | undefined {
    if (this.stream.events[this.index]?.type !== EVENT_ID.DOCUMENT) return undefined;
    this.index++;
    this.anchors.clear();
    const [node] = this.children(this.rules.trusted);
    return node ?? { value: null, position: this.at(this.lastOffset), depth: 0 };
  }

  private children(trusted: boolean): Node[] {
    const nodes: Node[] = [];
    for (;;) {
      const event = this.stream.events[this.index++];
      if (event === undefined || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return nodes;
      const node = event.type === EVENT_ID.ALIAS ? this.alias(event) : this.anchored(event, trusted);
      if (this.size > LIMITS.expandedValues) throw tooManyValues(node.position);
      if (node.depth > LIMITS.nesting) throw tooDeep(node.position);
      nodes.push(node);
    }
  }

  private alias({ anchorStart, anchorEnd }: AliasEvent): Node {
    const name = this.stream.text.slice(anchorStart, anchorEnd);
    const position = this.at(anchorStart - 1, anchorEnd);
    const target = this.anchors.get(name);
    if (target === undefined) {
      if (this.anchors.has(name)) throw new LoadError('this alias lies inside the value that it names', { position });
      const hint = 'if this is text that starts with "*", put it in quotes';
      throw new LoadError('no anchor above has the name of this alias', { position, hint });
    }
    this.size += target.size;
    return { ...target.node, position };
  }

  private anchored(event: NodeEvent, trusted: boolean): Node {
    if (event.anchorStart < 0) return this.node(event, trusted);
    const name = this.stream.text.slice(event.anchorStart, event.anchorEnd);
    if (this.anchors.has(name)) {
      throw new LoadError('an anchor above has the same name', { position: this.at(event.anchorStart - 1) });
    }
    this.anchors.set(name, undefined);
    const before = this.size;
    const node = this.node(event, trusted);
    this.anchors.set(name, { node, size: this.size - before });
    return node;
  }

  private node(event: NodeEvent, trustedAround: boolean): Node {
    const written = event.tagStart < 0 ? undefined : this.tagName(event);
    const trusted = trustedAround && written !== '!unsafe';
    const tag = written === '!unsafe' ? '!' : written;
    this.size++;
    if (event.type === EVENT_ID.SCALAR) return this.scalar(event, tag, trusted);
    const position = this.at(event.start);
    const nodes = this.children(trusted);
    const depth = 1 + nodes.reduce((deepest, node) => Math.max(deepest, node.depth), 0);
    const value =
      event.type === EVENT_ID.SEQUENCE
        ? buildSequence(nodes, tag, position)
        : buildMapping(nodes, tag, position, this.rules);
    return { value, position, depth };
  }

  private tagName({ tagStart, tagEnd }: NodeEvent): string {
    return this.stream.text.slice(tagStart, tagEnd).replace(/^!<tag:yaml\.org,2002:(.*)>$/, '!!$1');
  }

  private scalar(event: ScalarEvent, tag: string | undefined, trusted: boolean): Node {
    const position = event.valueStart < 0 ? this.at(this.lastOffset) : this.at(event.valueStart, event.valueEnd);
    const text = this.scalarText(event);
    this.size += text.length / CHARACTERS_PER_VALUE;
    if (tag === '!vault' || tag === '!vault-encrypted') {
      return { value: this.rules.encrypted(text, position), position, depth: 0 };
    }
    const isPlain = tag === '!' || (tag === undefined && event.style === SCALAR_STYLE.PLAIN);
    if (isPlain && this.rules.trusted && text.includes('\u00a0')) refuseNoBreakSpace(text, position);
    const kind = isPlain ? (this.rules.isJson ? kindOfJson : kindOfPlain)(text) : explicitKind(tag);
    if (!isScalarKind(kind)) throw unknownTag(this.at(event.tagStart, event.tagEnd));
    try {
      const value = kind === 'str' && trusted ? trustedText(text, position) : SCALAR_READERS[kind](text);
      return { value, position, depth: 0, isMergeKey: isPlain && text === '<<' };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const message = this.file.secret ? `this is not a valid ${kind}` : error.message;
      throw new LoadError(message, { position, hint: 'if it is meant as text, put it in quotes' });
    }
  }

  private scalarText(event: ScalarEvent): string {
    const { text } = this.stream;
    if (event.style === SCALAR_STYLE.DOUBLE_QUOTED) return doubleQuotedText(text, event);
    const value = getScalarValue(text, event);
    const isBlock = event.style === SCALAR_STYLE.LITERAL_BLOCK || event.style === SCALAR_STYLE.FOLDED_BLOCK;
    // YAML 1.2 supplies the line break that the end of the file lacks; libyaml does not.
    const lacksBreak = isBlock && event.valueEnd === text.length && !/[\r\n]/.test(text.slice(-1));
    return lacksBreak && event.chomping !== CHOMPING_MODE.STRIP ? value.slice(0, -1) : value;
  }

  private at(start: number, end = start + 1): Position {
    this.lastOffset = start;
    return { file: this.file, offset: this.stream.offsetInFile(start), length: end - start };
  }
}

/** js-yaml drops the empty lines after a line that ends in a backslash, where YAML has a line break for each. */
function doubleQuotedText(text: string, event: ScalarEvent): string {
  const written = text.slice(event.valueStart, event.valueEnd);
  if (!/\\\r?\n[ \t]*\r?\n/.test(written)) return getScalarValue(text, event);
  const spelt = written.replace(/\\(?:\r?\n([ \t\r\n]*\n)|[^])/g, (escape, emptyLines?: string) =>
    emptyLines === undefined ? escape : `${'\\n'.repeat(emptyLines.split('\n').length - 1)}\\\n`,
  );
  return getScalarValue(spelt, { ...event, valueStart: 0, valueEnd: spelt.length });
}

function explicitKind(tag: string | undefined): string {
  if (tag === undefined || tag === '!!python/unicode') return 'str';
  return tag.startsWith('!!') ? tag.slice(2) : tag;
}

function unknownTag(position: Position): LoadError {
  const hint = 'the tags for text are !unsafe and !vault; if this is text that starts with "!", put it in quotes';
  return new LoadError('this tag is unknown, or does not fit its value', { position, hint });
}
