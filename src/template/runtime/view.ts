import { UserError } from '../../errors/user-error.js';
import { LazyDict } from '../../values/lazy-dict.js';
import { EncryptedText, TemplateText, type RawValue } from '../../values/raw-value.js';
import { Unopened } from '../../values/undefined.js';
import { mapTuple, Tuple, type Scalar, type Value } from '../../values/value.js';
import type { TemplateServices } from '../contract.js';
import { isSettled } from './finish.js';
import { lazyDict, lazyList } from './lazy-parts.js';
import { noteDecrypted } from './marks.js';

export interface Viewer {
  readonly services: TemplateServices;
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
  if (raw instanceof EncryptedText) return viewDecrypted(raw);
  if (!(raw instanceof Map) && !Array.isArray(raw)) return raw;
  if (!writable && (raw instanceof LazyDict || isSettled(raw))) return raw;
  if (Array.isArray(raw) && isLongAndFlat(raw)) return raw.slice();
  const viewPart = (part: RawValue, key: Scalar): Value =>
    typeof part === 'string' ? part : view(part, name && `${name}.${key}`, viewer, writable);
  if (raw instanceof Map) return lazyDict(raw, viewPart);
  return raw instanceof Tuple ? mapTuple(raw, viewPart) : lazyList(raw, viewPart, isPending);
}

function viewDecrypted(encrypted: EncryptedText): Value {
  try {
    const text = encrypted.open();
    noteDecrypted(text);
    return text;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return new Unopened(error, encrypted.envelope);
  }
}

const LONG_LIST = 100;
const flatByList = new WeakMap<object, boolean>();

/** A list such as `groups.all` is walked once, and from then on copied in one piece. */
function isLongAndFlat(list: RawValue[]): list is Scalar[] {
  if (list.length < LONG_LIST || list instanceof Tuple) return false;
  const isFlat = flatByList.get(list) ?? list.every((item) => item === null || typeof item !== 'object');
  flatByList.set(list, isFlat);
  return isFlat;
}

function isPending(raw: RawValue): boolean {
  return raw instanceof TemplateText || raw instanceof EncryptedText;
}
