import type { ErrorObject, ValidateFunction } from 'ajv';
import { didYouMean } from '../../errors/suggest.js';
import { LoadError } from '../../errors/user-error.js';
import { EncryptedText, isRawDict, TemplateText, type RawValue } from '../../values/raw-value.js';
import { PyObject } from '../../values/value.js';
import type { SourceDict } from '../../yaml/source-nodes.js';
import { LOOP_CONTROL, PROMPT, ROLE_META, type NodeKind } from './definitions.js';
import { KEYWORDS, keywordsAt, SHAPES, type Shape } from './keywords.js';
import * as validators from './validators.js';

const VALIDATORS: Record<NodeKind, ValidateFunction> = validators;

const FIELDS = { loop_control: LOOP_CONTROL, vars_prompt: PROMPT, role_meta: ROLE_META };

const NOUNS: Record<NodeKind, string> = {
  play: 'a play',
  import_playbook: 'import_playbook',
  role: 'a role',
  block: 'a block',
  task: 'a task',
  handler: 'a handler',
  loop_control: 'loop_control',
  vars_prompt: 'vars_prompt',
  role_meta: "a role's metadata",
};

/** Checks the keywords of one mapping against its schema. */
export function validate(kind: NodeKind, node: SourceDict): void {
  const validator = VALIDATORS[kind];
  const outline = Object.fromEntries([...node].map(([key, value]) => [String(key), outlineOf(value, true)]));
  const [fault] = validator(outline) ? [] : (validator.errors ?? []);
  if (fault) throw errorFor(fault, kind, node);
  if ((node.get('debugger') ?? 'never') !== 'never') {
    throw new LoadError('the keyword "debugger" is not supported', { position: node.keyPosition('debugger') });
  }
}

export function unknownKeyword(kind: NodeKind, node: SourceDict, key: string): LoadError {
  const known = [...shapesOf(kind).keys()];
  const elsewhere = KEYWORDS.get(key)?.places.map((place) => NOUNS[place]);
  return new LoadError(`"${key}" is not a keyword of ${NOUNS[kind]}`, {
    position: node.keyPosition(key),
    hint: elsewhere ? `it belongs to ${elsewhere.join(', ')}; check the indentation` : didYouMean(key, known),
  });
}

function errorFor({ keyword, params, instancePath }: ErrorObject, kind: NodeKind, node: SourceDict): LoadError {
  if (keyword === 'additionalProperties') return unknownKeyword(kind, node, String(params.additionalProperty));
  if (keyword === 'required') {
    const missing = String(params.missingProperty);
    const stranger = [...node.keys()].map(String).find((key) => !shapesOf(kind).has(key));
    if (stranger !== undefined) return unknownKeyword(kind, node, stranger);
    return new LoadError(`${NOUNS[kind]} needs "${missing}"`, { position: node.position });
  }
  const [, key = ''] = instancePath.split('/');
  const { description } = SHAPES[shapesOf(kind).get(key) ?? 'any'];
  return new LoadError(`"${key}" must be ${description}`, { position: node.valuePosition(key) });
}

function shapesOf(kind: NodeKind): Map<string, Shape> {
  if (kind === 'loop_control' || kind === 'vars_prompt' || kind === 'role_meta') {
    return new Map(Object.entries(FIELDS[kind]));
  }
  return new Map(keywordsAt(kind).map((name) => [name, KEYWORDS.get(name)?.shape ?? 'any']));
}

/** As much of a value as the schemas look at: its type, its text, and the types of a list's items. */
function outlineOf(value: RawValue, withItems: boolean): unknown {
  if (value instanceof TemplateText) return value.source;
  if (value instanceof EncryptedText) return '{{ vault }}';
  if (value instanceof PyObject) return value.text();
  if (isRawDict(value)) return {};
  if (Array.isArray(value)) return withItems ? value.map((item) => outlineOf(item, false)) : [];
  return typeof value === 'bigint' ? Number(value) : value;
}
