import { UserError } from '../errors/user-error.js';
import { requireInteger } from './arguments.js';
import { Bytes } from './bytes.js';
import { charactersOf, hasAstral } from './iterate.js';
import { typeName } from './print.js';
import { Range } from './range.js';
import { Tuple, tuple, type Value } from './value.js';

/** Python's `value[start:stop:step]`. A bound that is left out is `None`. */
export function sliceOf(value: Value, bounds: readonly Value[]): Value {
  if (typeof value === 'string') return sliceText(value, bounds);
  if (Array.isArray(value)) return value instanceof Tuple ? tuple(pick(value, bounds)) : pick(value, bounds);
  if (value instanceof Bytes) return new Bytes(Buffer.from(pick([...value.data], bounds)));
  if (!(value instanceof Range)) throw new UserError(`a value of type '${typeName(value)}' cannot be sliced`);
  const { start, stop, step } = indexes(value.length, bounds);
  return new Range(value.at(start), value.at(stop), value.step * BigInt(step));
}

function sliceText(text: string, bounds: readonly Value[]): string {
  const { start, stop, step } = indexes(text.length, bounds);
  if (step !== 1) return pick(charactersOf(text), bounds).join('');
  return hasAstral(text) ? pick(Array.from(text), bounds).join('') : text.slice(start, stop);
}

function pick<Item>(items: readonly Item[], bounds: readonly Value[]): Item[] {
  const { start, stop, step } = indexes(items.length, bounds);
  const span = step > 0 ? items.slice(start, stop) : items.slice(stop + 1, start + 1).reverse();
  return Math.abs(step) === 1 ? span : span.filter((_, index) => index % step === 0);
}

function indexes(length: number, bounds: readonly Value[]): { start: number; stop: number; step: number } {
  const [from, to, step = 1] = bounds.map((bound) =>
    bound === null ? undefined : Number(requireInteger(bound, 'a slice index')),
  );
  if (step === 0) throw new UserError('the step of a slice cannot be zero');
  const [low, high] = step > 0 ? [0, length] : [-1, length - 1];
  const clamp = (index: number): number => Math.min(high, Math.max(low, index < 0 ? index + length : index));
  return {
    start: from === undefined ? (step > 0 ? low : high) : clamp(from),
    stop: to === undefined ? (step > 0 ? high : low) : clamp(to),
    step,
  };
}
