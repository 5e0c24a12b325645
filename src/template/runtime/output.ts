import { Bytes } from '../../values/bytes.js';
import { UTF8 } from '../../values/encoding.js';
import { toText } from '../../values/print.js';
import { checkTextLength } from '../../values/size.js';
import { OMIT } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import { deferred } from './faults.js';
import { finishForText } from './finish.js';
import { passed } from './passing.js';

/** What a template, macro or `set` block prints. Nothing gives `None`, one value stays as it is, and more are text. */
export class Output {
  /** After `extends`, a template's own text goes nowhere. */
  muted = false;
  /** Set by `break` and `continue`, until their loop has seen it. */
  jump: 'break' | 'continue' | undefined;
  /** Lists and dicts become text only at the end, as in Ansible, so a later change to one shows where it was printed. */
  private readonly pieces: Value[] = [];
  private count = 0;
  private length = 0;

  write(value: Value): void {
    if (value === null) return;
    const { pieces } = this;
    const last = pieces.at(-1);
    this.count++;
    if (typeof value === 'string') checkTextLength((this.length += value.length));
    if (typeof value === 'string' && typeof last === 'string') pieces[pieces.length - 1] = last + value;
    else pieces.push(passed(value));
  }

  result(): Value {
    if (this.count < 2) return this.pieces[0] ?? null;
    try {
      let text = '';
      for (const piece of this.pieces) checkTextLength((text += printed(piece)).length);
      return text;
    } catch (error) {
      return deferred(error);
    }
  }
}

export function printed(value: Value): string {
  if (typeof value === 'string') return value;
  if (value === null || value === OMIT) return '';
  return value instanceof Bytes ? UTF8.decode(value.data) : toText(finishForText(value));
}
