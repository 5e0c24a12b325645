import { Bytes } from '../../values/bytes.js';
import { UTF8 } from '../../values/encoding.js';
import { LazyDict } from '../../values/lazy-dict.js';
import { toText } from '../../values/print.js';
import { pythonLiteral } from '../../values/python-literal.js';
import { Range } from '../../values/range.js';
import { defined } from '../../values/undefined.js';
import { NamedTuple, PyObject, Tuple, type Value } from '../../values/value.js';
import { VersionedDict } from '../../values/versioned-dict.js';
import { Walk } from '../../values/walk.js';
import { keptClassOf } from '../runtime/marks.js';
import { Output } from '../runtime/output.js';
import { DictView, withoutViews } from './older-views.js';

const randomDigits = (): string => Math.random().toString(16).slice(2, 10).padEnd(8, '0');

/** The value of `omit`. It differs from run to run, as Ansible's does, so that no data holds it by chance. */
export const OMIT_TEXT = `__omit_place_holder__${Array.from({ length: 5 }, randomDigits).join('')}`;

/** Whether such text is read back as a value. */
export function looksLiteral(text: string): boolean {
  return text.startsWith('[') || text.startsWith('{') || text === 'True' || text === 'False';
}

/** A template file: all is text, and `None` is none of it. */
export class TextOutput extends Output {
  /** From this many values on, each becomes text when it is written, and a later change to it does not show. */
  printsFrom = Infinity;

  write(value: Value): void {
    if (value instanceof DictView) this.add(value.shown());
    else this.add(value instanceof Range ? value.items() : (defined(value) ?? ''));
    if (this.count >= this.printsFrom && this.pieces.some((piece) => typeof piece !== 'string')) {
      this.pieces.splice(0, Infinity, this.joined(textOf));
    }
  }

  result(): Value {
    return this.joined(textOf);
  }
}

/**
 * The outputs of one run of a template that may change a list or dict. The first, its own, prints as it goes, though
 * it waits for a second value if one alone could be its result. Those of its macros and `set` blocks print at their end.
 */
export function printingAsItGoes(newOutput: () => TextOutput): () => TextOutput {
  let isOwn = true;
  return () => {
    const output = newOutput();
    if (isOwn) output.printsFrom = output instanceof LiteralOutput || output instanceof NativeLiteralOutput ? 2 : 1;
    isOwn = false;
    return output;
  };
}

/** A template in a playbook or a vars file. */
export class LiteralOutput extends TextOutput {
  override result(): Value {
    const only = this.count === 1 ? this.pieces[0] : undefined;
    if (typeof only === 'string' && keptClassOf(only)) return only;
    if (typeof only === 'object' && only !== null && isListOrDict(only) && readsBackAsItself(only)) return only;
    const text = this.joined(textOf);
    return looksLiteral(text) ? (pythonLiteral(text, { readsJsonWords: true }) ?? text) : text;
  }
}

/** The same with `jinja2_native`: one value stays as it is, and text is read back as whatever it spells. */
export class NativeLiteralOutput extends TextOutput {
  override write(value: Value): void {
    if (value === null) this.add(null);
    else super.write(value);
  }

  override result(): Value {
    const [only = null] = this.pieces;
    if (this.count < 2 && (typeof only !== 'string' || keptClassOf(only))) return withoutViews(only);
    const text = this.joined(textOf);
    const value = /^[ \t]/.test(text) ? undefined : pythonLiteral(text);
    return value === undefined || typeof value === 'string' ? text : value;
  }
}

function textOf(piece: Value): string {
  return piece instanceof Bytes ? UTF8.decode(piece.data) : toText(piece);
}

function isListOrDict(value: Value): boolean {
  return value instanceof Map || (Array.isArray(value) && !(value instanceof Tuple));
}

/** Most lists and dicts do, and need not be printed and parsed. */
function readsBackAsItself(value: Value, depth = 0, walk = new Walk()): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (value === null || typeof value !== 'object') return true;
  if (value instanceof PyObject || value instanceof NamedTuple || value instanceof LazyDict) return false;
  if (value instanceof VersionedDict && value.allVersionsPass(readsBackAsItself)) return true;
  walk.enter(value, depth);
  for (const part of value.values()) if (!readsBackAsItself(part, depth + 1, walk)) return false;
  return true;
}
