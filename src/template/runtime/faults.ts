import { RunawayError, UserError } from '../../errors/user-error.js';
import type { CallArguments } from '../../values/function.js';
import { Undefined, UndefinedError } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';

/**
 * The value that stands for a failed variable, filter or call. It fails when it is used, and so
 * `port | default(lookup('file', 'absent'))` is fine as long as `port` is set.
 */
export function deferred(error: unknown): Undefined {
  if (error instanceof UndefinedError) return error.value;
  if (!(error instanceof UserError) || error instanceof RunawayError) throw error;
  return new Undefined(error.message, error.position, error);
}

/** Says which plugin failed, unless the fault lies in another template, which has named its own place. */
export function blame(kind: string, name: string, error: unknown): unknown {
  const isBare = error instanceof UserError && !(error instanceof UndefinedError) && !error.position;
  if (isBare) error.message = `The ${kind} plugin '${name}' failed: ${error.message}`;
  return error;
}

export function firstUndefined({ positional, named }: CallArguments): Undefined | undefined {
  const isMissing = (value: Value): value is Undefined => value instanceof Undefined;
  return positional.find(isMissing) ?? (named.size > 0 ? [...named.values()].find(isMissing) : undefined);
}
