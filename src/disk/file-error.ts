import { getSystemErrorMap } from 'node:util';
import { displayPath } from '../errors/position.js';
import { UserError } from '../errors/user-error.js';

/** Runs a call on one of the controller's files, and turns the system's refusal into "cannot `verb` `path`: why". */
export function onFile<T>(verb: string, path: string, call: () => T): T {
  try {
    return call();
  } catch (cause) {
    if (!(cause instanceof Error && 'code' in cause) || cause instanceof UserError) throw cause;
    const reason = 'errno' in cause ? getSystemErrorMap().get(Number(cause.errno))?.[1] : undefined;
    throw new UserError(`cannot ${verb} ${displayPath(path)}: ${reason ?? cause.message}`, { cause });
  }
}
