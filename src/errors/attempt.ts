import { UserError } from './user-error.js';

/** What `work` gives, or the fault in the user's input that it throws. Any other error is our bug, and goes on. */
export function attempt<Result>(work: () => Result): Result | UserError {
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

/** For a guess whose fault, if it has one, is reported when the value is really needed. */
export function attemptOr<Result>(fallback: Result, work: () => Result): Result {
  const result = attempt(work);
  return result instanceof UserError ? fallback : result;
}

/** The other half of `attempt`: throws the fault now that the value is needed. */
export function orThrow<Result>(attempted: Result | UserError): Result {
  if (attempted instanceof UserError) throw attempted;
  return attempted;
}
