import { recorded } from '../effects/evaluation.js';

/** The time in milliseconds since 1970, as a template reads it. */
export function timeNow(): number {
  return recorded(Date.now, 'now');
}
