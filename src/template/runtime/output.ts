import { Bytes } from '../../values/bytes.js';
import { UTF8 } from '../../values/encoding.js';
import { toText } from '../../values/print.js';
import { checkTextLength } from '../../values/size.js';
import { OMIT } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import { finishForText } from './finish.js';

/** What a template, macro or `set` block prints. The rules of the followed version say what that comes to. */
export abstract class Output {
  /** After `extends`, a template's own text goes nowhere. */
  muted = false;
  /** Set by `break` and `continue`, until their loop has seen it. */
  jump: 'break' | 'continue' | undefined;
  /** Lists and dicts become text only at the end, as in Ansible, so a later change to one shows where it was printed. */
  protected readonly pieces: Value[] = [];
  /** Of the values that were added, though texts in a row are one piece. */
  protected count = 0;
  private length = 0;

  abstract write(value: Value): void;
  abstract result(): Value;

  protected add(given: Value): void {
    const { pieces } = this;
    const last = pieces.at(-1);
    // Only a value that stands alone keeps its type.
    const value = this.count++ > 0 && typeof given === 'bigint' ? given.toString() : given;
    if (typeof value === 'string') checkTextLength((this.length += value.length));
    if (typeof value === 'string' && typeof last === 'string') pieces[pieces.length - 1] = last + value;
    else pieces.push(value);
  }

  protected joined(print: (piece: Value) => string): string {
    let text = '';
    for (const piece of this.pieces) checkTextLength((text += print(piece)).length);
    return text;
  }
}

export function printed(value: Value): string {
  if (typeof value === 'string') return value;
  if (value === null || value === OMIT) return '';
  return value instanceof Bytes ? UTF8.decode(value.data) : toText(finishForText(value));
}
