import { UserError } from '../../errors/user-error.js';
import { requireInteger, requireText, type Arguments } from '../../values/arguments.js';
import { fromJson, toJson, type JsonStyle } from '../../values/json.js';
import { truncate } from '../../values/numbers.js';
import { isTruthy } from '../../values/truth.js';
import type { Value } from '../../values/value.js';
import { dumpYaml, TaggedBlock, type YamlStyle } from '../../yaml/dump.js';
import { parseYamlData, parseYamlDocuments } from '../../yaml/parse.js';
import type { CallContext } from '../plugin.js';
import { noteAllPlain, vaultedForm } from '../runtime/marks.js';
import { requireList } from './dicts.js';
import type { FilterTable } from './table.js';

export const serializationFilters: FilterTable = {
  to_json: (input, args) => {
    if (args.optional('profile') !== undefined) throw new UserError("'profile' is not supported");
    return toJson(input, { indent: indentOf(args, null), sortKeys: args.flag('sort_keys'), ...jsonStyle(args) });
  },
  to_nice_json: (input, args) => {
    const layout = { indent: indentOf(args, 4n), sortKeys: args.flag('sort_keys', true) };
    return toJson(input, { ...layout, ...jsonStyle(args), separators: [',', ': '] });
  },
  tojson: (input, args) =>
    toJson(input, { indent: indentOf(args, null), sortKeys: true, strict: true }).replace(
      /[<>&']/g,
      (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`,
    ),
  from_json: (input) => {
    noteAllPlain();
    return fromJson(requireText(input));
  },
  to_yaml: (input, args, context) =>
    toYaml(input, { indent: sizeOf(args, 'indent'), ...yamlStyle(args, null) }, context),
  to_nice_yaml: (input, args, context) => {
    const indent = sizeOf(args, 'indent', 4n);
    // Further positional arguments have no effect in Ansible: they do not set the style.
    args.rest();
    return toYaml(input, { indent, ...yamlStyle(args, false) }, context);
  },
  from_yaml: (input) => (typeof input === 'string' ? parseYamlData(input) : input),
  from_yaml_all: (input) => (typeof input === 'string' ? parseYamlDocuments(input) : (input ?? [])),
};

function indentOf(args: Arguments, fallback: Value): JsonStyle['indent'] {
  const indent = args.value('indent', fallback) ?? undefined;
  return indent === undefined || typeof indent === 'string' ? indent : Number(requireInteger(indent, "'indent'"));
}

function jsonStyle(args: Arguments): JsonStyle {
  // No value of ours is treated differently for any of these.
  for (const name of ['check_circular', 'skipkeys', 'preprocess_unsafe', 'vault_to_text']) args.given(name);
  return {
    ensureAscii: args.flag('ensure_ascii', true),
    allowNan: args.flag('allow_nan', true),
    separators: separatorsOf(args.optional('separators')),
  };
}

function separatorsOf(given: Value | undefined): JsonStyle['separators'] {
  if (given === undefined) return undefined;
  const [item, key, extra] = requireList(given, "'separators'").map((mark) => requireText(mark, 'a separator'));
  if (item === undefined || key === undefined || extra !== undefined) throw new UserError('give two separators');
  return [item, key];
}

/** As in Ansible, a `!vault` value is written as one, and not decrypted. */
function toYaml(input: Value, style: YamlStyle, { templater: { services }, keepsVaultTags }: CallContext): string {
  const tagged = (text: string): TaggedBlock | undefined => {
    const ciphertext = services.vaultTexts.ciphertextOf(text);
    if (ciphertext === undefined) return undefined;
    // One that this template has not read as such was stored by a task, or is the same text by chance.
    const form = vaultedForm(text) ?? (keepsVaultTags && !services.isWrittenByUser(text) ? 'both' : 'plain');
    if (form !== 'both') return form === 'tagged' ? new TaggedBlock('!vault', ciphertext) : undefined;
    throw new UserError('it cannot be told whether Ansible writes a !vault value here decrypted or as its vault text', {
      hint: 'for the decrypted text, put "| to_json | from_json" before this filter',
    });
  };
  return dumpYaml(input, { ...style, tagged });
}

/** libyaml takes a float too, as in `width=1e6`, and cuts it to a whole number. */
function sizeOf(args: Arguments, name: string, fallback: Value = null): number | undefined {
  const size = args.value(name, fallback);
  if (size === null) return undefined;
  return Number(typeof size === 'number' ? truncate(size) : requireInteger(size, `'${name}'`));
}

function yamlStyle(args: Arguments, usualFlow: Value): YamlStyle {
  const flow = args.value('default_flow_style', usualFlow);
  const mark = args.optionalText('default_style');
  return {
    flow: flow === null ? undefined : isTruthy(flow),
    scalarStyle: (["'", '"', '|', '>'] as const).find((style) => style === mark),
    width: sizeOf(args, 'width'),
    sortKeys: args.flag('sort_keys', true),
    canonical: args.flag('canonical'),
    explicitStart: args.flag('explicit_start'),
    explicitEnd: args.flag('explicit_end'),
    lineBreak: args.optionalText('line_break'),
  };
}
