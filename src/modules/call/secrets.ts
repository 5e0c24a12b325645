import { toText } from '../../values/print.js';
import { isDict, type Dict, type Value } from '../../values/value.js';
import type { ArgumentSpec } from '../arguments.js';

/** The values of a call's secret arguments, and the means to keep them out of what it reports. */
export class Secrets {
  private readonly texts: string[] = [];

  collect(spec: ArgumentSpec, given: Dict): void {
    for (const [name, { traits }] of Object.entries(spec)) {
      if (traits.secret) for (const spelling of [name, ...traits.aliases]) this.add(given.get(spelling) ?? null);
    }
  }

  add(value: Value): void {
    if (Array.isArray(value) || isDict(value)) for (const item of value.values()) this.add(item);
    else if (value !== null && value !== '' && typeof value !== 'boolean') this.texts.push(toText(value));
    // A secret that contains another must be masked first, or the rest of it would show.
    this.texts.sort((one, other) => other.length - one.length);
  }

  get none(): boolean {
    return this.texts.length === 0;
  }

  maskText(text: string): string {
    if (this.texts.includes(text)) return 'VALUE_SPECIFIED_IN_NO_LOG_PARAMETER';
    return this.texts.reduce((masked, secret) => masked.replaceAll(secret, '********'), text);
  }

  maskDict(values: Dict): Dict {
    return new Map(Array.from(values, ([key, value]) => [key, this.mask(value)]));
  }

  private mask(value: Value): Value {
    if (typeof value === 'string') return this.maskText(value);
    if (Array.isArray(value)) return value.map((item) => this.mask(item));
    return isDict(value) ? this.maskDict(value) : value;
  }
}
