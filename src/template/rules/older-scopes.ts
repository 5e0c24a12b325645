// Jinja reads a variable where the outermost scope that mentions it begins, and each read renders it again. So a list
// that only a loop's body mentions is a new copy in each turn, and a random value is drawn again.
import { effectCount } from '../../effects/evaluation.js';
import { LazyDict } from '../../values/lazy-dict.js';
import type { Value } from '../../values/value.js';
import { deferred } from '../runtime/faults.js';
import type { Frame, Rendering } from '../runtime/frame.js';

/** For each variable that has been read, whether another read could be told from the first. */
const variesByRendering = new WeakMap<Rendering, Map<string, boolean>>();

export function readAnew(names: readonly string[], frame: Frame): void {
  const { rendering, seesVariables } = frame.page;
  if (!seesVariables) return;
  const varies = variesByRendering.get(rendering) ?? new Map<string, boolean>();
  if (varies.size === 0) variesByRendering.set(rendering, varies);
  for (const name of names) {
    if (varies.get(name) === false || frame.isSet(name)) continue;
    const effects = effectCount();
    const value = read(name, rendering, varies.has(name));
    if (!varies.has(name)) varies.set(name, effectCount() !== effects || mayBeChanged(name, value, rendering));
    if (value !== undefined) frame.locals.set(name, value);
  }
}

function read(name: string, rendering: Rendering, isRepeat: boolean): Value | undefined {
  try {
    return isRepeat ? rendering.environment.read(name, rendering.writable) : rendering.variable(name);
  } catch (error) {
    return deferred(error);
  }
}

function mayBeChanged(name: string, value: Value | undefined, { writable, environment }: Rendering): boolean {
  const isContainer = value instanceof Map || Array.isArray(value);
  return writable && isContainer && !(environment.templater.variables.get(name) instanceof LazyDict);
}
