import { stringify, TomlDate } from 'smol-toml';
import { UserError } from '../../errors/user-error.js';
import { keyText, objectText } from '../../report/plain-json.js';
import { PyDate, PyDateTime } from '../../values/dates.js';
import { toJson } from '../../values/json.js';
import { toText } from '../../values/print.js';
import { EncryptedText, holdsJinja, isRawDict, TemplateText, type RawValue } from '../../values/raw-value.js';
import { dict, isDict, PyObject, type Value } from '../../values/value.js';
import { dumpYaml, TaggedBlock } from '../../yaml/dump.js';

// A `!vault` value stays encrypted in JSON and YAML, and text that is no template is marked so in JSON, as Ansible reads them.

export function asJson(raw: RawValue): string {
  const value = written(raw, {
    encrypted: ({ envelope }) => dict({ __ansible_vault: envelope }),
    plain: (text) => (holdsJinja(text) ? dict({ __ansible_unsafe: text }) : text),
  });
  return toJson(value, { indent: 4, sortKeys: true, ensureAscii: false, anySize: true });
}

export function asYaml(raw: RawValue): string {
  return dumpYaml(written(raw, { encrypted: ({ envelope }) => new TaggedBlock('!vault', envelope) }), { flow: false });
}

export function asToml(raw: RawValue): string {
  const value = written(raw, { encrypted: () => refuseInToml('a !vault value') });
  return stringify(tomlValue(value), { numbersAsFloat: true });
}

/** A variable's value in `--graph`. */
export function asText(raw: RawValue): string {
  return toText(written(raw, { encrypted: (text) => text.open() }));
}

interface TextForms {
  encrypted(text: EncryptedText): Value;
  plain?(text: string): Value;
}

function written(raw: RawValue, forms: TextForms): Value {
  if (raw instanceof TemplateText) return raw.source;
  if (raw instanceof EncryptedText) return forms.encrypted(raw);
  if (typeof raw === 'string') return forms.plain?.(raw) ?? raw;
  if (Array.isArray(raw)) return raw.map((item) => written(item, forms));
  return isRawDict(raw) ? new Map(Array.from(raw, ([key, item]) => [key, written(item, forms)])) : raw;
}

function tomlValue(value: Value): unknown {
  if (value === null) return refuseInToml('null');
  if (value instanceof PyDate || value instanceof PyDateTime) return new TomlDate(value.isoFormat());
  if (value instanceof PyObject) return objectText(value);
  if (Array.isArray(value)) return value.map(tomlValue);
  return isDict(value) ? Object.fromEntries([...value].map(([key, item]) => [keyText(key), tomlValue(item)])) : value;
}

function refuseInToml(what: string): never {
  throw new UserError(`the inventory holds ${what}, which TOML has no form for`, { hint: 'use --yaml' });
}
