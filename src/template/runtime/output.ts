import { Bytes } from '../../values/bytes.js';
import { UTF8 } from '../../values/encoding.js';
import { toText } from '../../values/print.js';
import { checkTextLength } from '../../values/size.js';
import { OMIT, Undefined } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import { deferred } from './faults.js';
import { finishForText } from './finish.js';
import { passed } from './passing.js';

/** What a template, macro or `set` block prints. Nothing gives `None`, one value stays as it is, and more are text. */
export class Output {
  /** After `extends`, a template's own text goes nowhere. */
  muted = false;
  private count = 0;
  private first: Value = null;
  private text = '';
  private failure: Undefined | undefined;

  write(value: Value): void {
    if (value === null) return;
    if (value instanceof Undefined) this.failure ??= value;
    if (++this.count === 1) this.first = passed(value);
    if (this.count === 2) this.append(this.first);
    if (this.count >= 2) this.append(value);
  }

  result(): Value {
    return this.failure ?? (this.count > 1 ? this.text : this.first);
  }

  private append(value: Value): void {
    try {
      this.text += typeof value === 'string' ? value : printed(value);
    } catch (error) {
      this.failure ??= deferred(error);
    }
    checkTextLength(this.text.length);
  }
}

export function printed(value: Value): string {
  if (value === null || value === OMIT) return '';
  return value instanceof Bytes ? UTF8.decode(value.data) : toText(finishForText(value));
}
