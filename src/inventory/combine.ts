import type { Settings } from '../config/settings.js';
import { isRawDict, type RawDict, type RawValue } from '../values/raw-value.js';
import type { Scalar } from '../values/value.js';

/** Changes `variables` itself, and none of the values in it: those are shared with parsed files. */
export function setVariable(
  variables: RawDict,
  name: Scalar,
  value: RawValue,
  behaviour: Settings['hashBehaviour'],
): void {
  const earlier = behaviour === 'merge' ? variables.get(name) : undefined;
  variables.set(name, isRawDict(earlier) && isRawDict(value) ? mergeDicts(earlier, value) : value);
}

/** `hash_behaviour = merge`: dicts merge at every depth, and anything else is replaced. */
export function mergeDicts(low: RawDict, high: RawDict): RawDict {
  const merged = new Map(low);
  for (const [key, value] of high) setVariable(merged, key, value, 'merge');
  return merged;
}
