import { displayPath, lineAndColumn, type Position } from '../../../errors/position.js';
import { oneLine } from '../../../report/printable.js';
import { MASK } from '../../../report/secrets/mask.js';
import { toJson } from '../../../values/json.js';
import { EncryptedText, isRawDict, TemplateText, type RawValue } from '../../../values/raw-value.js';
import { Undefined } from '../../../values/undefined.js';
import type { Value } from '../../../values/value.js';
import { layerName, type Origin } from './origins.js';

export const HIDDEN = `${MASK} (from a vault)`;

export function originText(origin: Origin): string {
  const name = oneLine(layerName(origin));
  return origin.position ? `${placeOf(origin.position)} (${name})` : name;
}

/** A TOML file gives no lines. */
export function placeOf(position: Position): string {
  const path = oneLine(displayPath(position.file.path));
  return path.endsWith('.toml') ? path : `${path}:${lineAndColumn(position).line}`;
}

/** Never shortened, since part of a secret would not be masked. */
export function valueText(value: Value): string {
  return oneLine(toJson(value, { ensureAscii: false }));
}

export function writtenValueText(raw: RawValue): string {
  return raw instanceof Undefined ? 'the answer' : valueText(asWritten(raw));
}

function asWritten(raw: RawValue): Value {
  if (raw instanceof TemplateText) return raw.source;
  if (raw instanceof EncryptedText) return '!vault';
  if (Array.isArray(raw)) return raw.map(asWritten);
  return isRawDict(raw) ? new Map(Array.from(raw, ([key, item]) => [key, asWritten(item)])) : raw;
}
