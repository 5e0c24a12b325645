import type { Position } from '../errors/position.js';
import type { PyObject, Scalar } from './value.js';

/** A value as the user wrote it, before templating. Every `Value` is also a `RawValue`, with nothing left to do. */
export type RawValue = Scalar | RawValue[] | RawDict | PyObject | TemplateText | EncryptedText;
export type RawDict = Map<Scalar, RawValue>;

/** Text from the user's own files that holds Jinja. Nothing else is ever rendered, so trust is a matter of type. */
export class TemplateText {
  constructor(
    readonly source: string,
    readonly position?: Position,
  ) {}
}

/** A `!vault` value. It is opened when it is used, so that a run needs only the passwords of what it reads. */
export class EncryptedText {
  constructor(
    readonly open: () => string,
    /** As written, from `$ANSIBLE_VAULT` on. */
    readonly envelope: string,
  ) {}
}

/** Marks text that the user wrote. Never call it on what a host or a program printed. */
export function trustedText(text: string, position?: Position): string | TemplateText {
  if (holdsJinja(text)) return new TemplateText(text, position);
  position?.file.noteWritten?.(text);
  return text;
}

export function holdsJinja(text: string): boolean {
  return /\{[{%#]/.test(text) || text.startsWith('#jinja2:');
}

/** The text as written, if `raw` is text. */
export function sourceText(raw: RawValue | undefined): string | undefined {
  if (raw instanceof TemplateText) return raw.source;
  return typeof raw === 'string' ? raw : undefined;
}

export function isRawDict(raw: unknown): raw is RawDict {
  return raw instanceof Map;
}

export function textsIn(raw: RawValue): TemplateText[] {
  if (raw instanceof TemplateText) return [raw];
  return Array.isArray(raw) || isRawDict(raw) ? [...raw.values()].flatMap(textsIn) : [];
}
