import type { Position } from '../../../errors/position.js';
import type { UserError } from '../../../errors/user-error.js';

/** One thing that a project uses, at one place. */
export interface Finding {
  readonly support: 'native' | 'bridged' | 'python' | 'missing' | 'unchecked';
  /** Such as `module ping`. Findings of one subject and reason are listed together. */
  readonly subject: string;
  readonly reason?: string | undefined;
  readonly hint?: string | undefined;
  /** A position, or words such as `host web1`. */
  readonly place?: Position | string | undefined;
}

export function missing(subject: string, error: UserError, place?: Finding['place']): Finding {
  return { support: 'missing', subject, reason: error.message, hint: error.hint, place: error.position ?? place };
}
