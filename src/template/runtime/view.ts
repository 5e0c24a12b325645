import { LazyDict } from '../../values/lazy-dict.js';
import { EncryptedText, TemplateText, type RawDict, type RawValue } from '../../values/raw-value.js';
import { Tuple, tuple, type Scalar, type Value } from '../../values/value.js';
import { deferred } from './faults.js';
import { isSettled } from './finish.js';

export interface Viewer {
  /** Gives an Undefined if the template fails. `name` is what errors call it. */
  render(text: TemplateText, name: string): Value;
}

/**
 * A stored value as a template sees it: each template inside it is rendered when it is first read. What holds none is
 * shared as it is, unless the view must be `writable`; then every list and dict in it is the template's own.
 */
export function view(raw: RawValue, name: string, viewer: Viewer, writable: boolean): Value {
  if (raw instanceof TemplateText) {
    const value = viewer.render(raw, name);
    return writable ? view(value, name, viewer, true) : value;
  }
  if (raw instanceof EncryptedText) return viewDecrypted(raw, name, viewer, writable);
  if (!(raw instanceof Map) && !Array.isArray(raw)) return raw;
  if (!writable && (raw instanceof LazyDict || isSettled(raw))) return raw;
  const viewPart = (part: RawValue, key: Scalar): Value => view(part, name && `${name}.${key}`, viewer, writable);
  if (raw instanceof Map) return viewDict(raw, viewPart);
  return raw instanceof Tuple ? tuple(raw.map(viewPart)) : viewList(raw, viewPart);
}

type ViewPart = (part: RawValue, key: Scalar) => Value;

function viewDecrypted(encrypted: EncryptedText, name: string, viewer: Viewer, writable: boolean): Value {
  try {
    return view(encrypted.open(), name, viewer, writable);
  } catch (error) {
    return deferred(error);
  }
}

function viewDict(raw: RawDict, viewPart: ViewPart): LazyDict {
  const seen = new Map<Scalar, Value>();
  const get = (key: Scalar): Value | undefined => {
    if (seen.has(key)) return seen.get(key);
    const part = raw.get(key);
    if (part === undefined) return undefined;
    const value = viewPart(part, key);
    seen.set(key, value);
    return value;
  };
  return new LazyDict({ keys: () => raw.keys(), has: (key) => raw.has(key), get });
}

function viewList(raw: readonly RawValue[], viewPart: ViewPart): Value[] {
  const list = raw.map((part, index) => {
    if (part === null || typeof part !== 'object') return part;
    return isPending(part) ? null : viewPart(part, index);
  });
  for (const [index, part] of raw.entries()) {
    if (isPending(part)) defineLazily(list, index, () => viewPart(part, index));
  }
  return list;
}

function isPending(raw: RawValue): boolean {
  return raw instanceof TemplateText || raw instanceof EncryptedText;
}

/** Filters take real arrays, so a lazy item is a property that replaces itself. */
function defineLazily(list: Value[], index: number, compute: () => Value): void {
  const set = (value: Value): Value => {
    Object.defineProperty(list, index, { value, writable: true });
    return value;
  };
  Object.defineProperty(list, index, { get: () => set(compute()), set });
}
