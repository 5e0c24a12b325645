import { mayQuote } from '../errors/excerpts.js';
import type { Position } from '../errors/position.js';
import { LazyDict } from '../values/lazy-dict.js';
import { EncryptedText, isRawDict, TemplateText, type RawValue } from '../values/raw-value.js';

const SECRET_NAME =
  /pass(?!ed|es|ing|ive)|pwd|secret|token|credential|private|(?:api|access|auth|licen[cs]e)_?key|vault/i;
const FETCHES = /\b(?:lookup|query|q)\s*\(|\bunvault\b/;

interface Written {
  readonly value: RawValue;
  readonly position?: Position | undefined;
}

export function soundsSecret(name: string): boolean {
  return SECRET_NAME.test(name);
}

export function isFromVault({ value, position }: Written): boolean {
  return position?.file.decrypted === true || holds(value, (part) => part instanceof EncryptedText);
}

/** Also what stands under `no_log`, and what a lookup gives, since that is how secret stores are read. */
export function mayBeSecret(written: Written): boolean {
  const { value, position } = written;
  if (isFromVault(written) || (position && !mayQuote(position))) return true;
  return holds(value, (part) => part instanceof TemplateText && FETCHES.test(part.source));
}

function holds(raw: RawValue, isWanted: (part: RawValue) => boolean): boolean {
  if (raw instanceof LazyDict) return false;
  return Array.isArray(raw) || isRawDict(raw) ? [...raw.values()].some((part) => holds(part, isWanted)) : isWanted(raw);
}
