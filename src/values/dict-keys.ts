import { UserError } from '../errors/user-error.js';
import { typeName } from './print.js';
import { Undefined } from './undefined.js';
import { isScalar, type Dict, type Scalar, type Value } from './value.js';

/** `dict.get(key)`, for any kind of key. */
export function dictGet(dict: Dict, key: Value): Value | undefined {
  return isScalar(key) ? dict.get(storedKey(dict, key)) : undefined;
}

/** `dict[key] = value`, for any kind of key. */
export function dictSet(dict: Dict, key: Value, value: Value): void {
  dict.set(storedKey(dict, toKey(key)), value);
}

export function toKey(key: Value): Scalar {
  if (isScalar(key)) return key;
  if (key instanceof Undefined) key.fail();
  throw new UserError(`a value of type '${typeName(key)}' cannot be the key of a dict`);
}

/** The spelling under which `dict` holds `key`: to Python, `1`, `1.0` and `True` are one key. */
export function storedKey(dict: ReadonlyMap<Scalar, unknown>, key: Scalar): Scalar {
  if (typeof key === 'string' || key === null || dict.has(key)) return key;
  const float = Number(key);
  if (!Number.isInteger(float)) return key;
  const twins: Scalar[] = float === 0 || float === 1 ? [BigInt(float), float, float === 1] : [BigInt(float), float];
  return twins.find((twin) => dict.has(twin) && BigInt(twin ?? 0) === BigInt(key)) ?? key;
}
