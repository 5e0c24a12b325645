import type { Settings } from '../config/settings.js';
import { isRawDict, type RawDict, type RawValue } from '../values/raw-value.js';
import type { Scalar } from '../values/value.js';

export type HashBehaviour = Settings['hashBehaviour'];

/** One dict of all the layers, in which a later layer wins. */
export function combineVariables(layers: Iterable<RawDict>, behaviour: HashBehaviour): RawDict {
  const combined: RawDict = new Map();
  for (const layer of layers) for (const [name, value] of layer) setVariable(combined, name, value, behaviour);
  return combined;
}

/** Changes `variables` itself, and none of the values in it: those are shared with parsed files. */
export function setVariable(variables: RawDict, name: Scalar, value: RawValue, behaviour: HashBehaviour): void {
  const earlier = behaviour === 'merge' ? variables.get(name) : undefined;
  variables.set(name, isRawDict(earlier) && isRawDict(value) ? combineVariables([earlier, value], behaviour) : value);
}
