import type { Position } from '../errors/position.js';
import { UserError } from '../errors/user-error.js';

/** How an effect ended. */
export type Answer =
  | { readonly value: unknown }
  | { readonly error: unknown; readonly asThrown?: { message: string; position: Position | undefined } };

/** On its way out an error is given a place and the name of its plugin. The next pass must find it without them. */
export function failureOf(error: unknown): Answer {
  if (!(error instanceof UserError)) return { error };
  return { error, asThrown: { message: error.message, position: error.position } };
}

export function replay<Result>(answer: Answer): Result {
  if ('value' in answer) return answer.value as Result;
  throw answer.error instanceof UserError ? Object.assign(answer.error, answer.asThrown) : answer.error;
}
