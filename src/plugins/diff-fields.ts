import type { Diff } from '../modules/module.js';
import type { Fields } from '../values/value.js';

/** A diff as a result holds it under Ansible. */
export function diffFields({ before, after, beforeHeader, afterHeader, prepared }: Diff): Fields {
  return { before, after, before_header: beforeHeader, after_header: afterHeader, prepared };
}
