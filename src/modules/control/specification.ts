import { equals } from '../../values/equality.js';
import { toText, typeName } from '../../values/print.js';
import { isTruthy } from '../../values/truth.js';
import { isDict, isScalar, type Dict, type Value } from '../../values/value.js';
import { rule, type Rule } from '../argument-rules.js';
import { Secrets } from '../call/secrets.js';
import { convertTo } from './specification-types.js';

/** One entry of a role's `options`. */
interface Option {
  readonly name: string;
  readonly traits: Dict;
}

interface Level {
  /** The options that this level lies within, outermost first. */
  readonly path: readonly string[];
  readonly errors: string[];
  readonly unsupported: string[];
  readonly secrets: Secrets;
}

/** All that is wrong with `values`, by a role's argument specification, in Ansible's words. */
export function specificationErrors(options: Dict, values: Dict): string[] {
  const level: Level = { path: [], errors: [], unsupported: [], secrets: new Secrets() };
  checkLevel(options, [], values, level);
  return [...level.errors, ...level.unsupported].map((error) => level.secrets.maskText(error));
}

function checkLevel(specification: Dict, rules: readonly Rule[], provided: Dict, level: Level): void {
  const options = Array.from(specification, ([name, traits]) => ({ name: toText(name), traits: dictOf(traits) }));
  const complain = (text: string | undefined): void => {
    if (text) level.errors.push(level.path.length > 0 ? `${text} found in ${level.path.join(' -> ')}` : text);
  };
  noteUnsupported(options, provided, level);

  const given = new Set(options.filter((option) => givenValue(option, provided) !== undefined).map(({ name }) => name));
  const missing = options.filter((option) => isRequired(option) && !given.has(option.name));
  for (const { name } of options.filter((option) => isRequired(option) && hasDefault(option))) {
    complain(`internal error: required and default are mutually exclusive for ${name}`);
  }
  const lacking = missing.filter((option) => !hasDefault(option)).map(({ name }) => name);
  if (lacking.length > 0) complain(`missing required arguments: ${lacking.sort().join(', ')}`);

  const values = new Map(options.map((option) => [option.name, typedValue(option, provided, level)]));
  for (const option of options) complain(choiceComplaint(option, values.get(option.name)));
  for (const check of rules) complain(check({ given, values: Object.fromEntries(values) }));
  for (const option of options) checkInner(option, values.get(option.name), level);
}

function noteUnsupported(options: readonly Option[], provided: Dict, { path, unsupported }: Level): void {
  const known = options.flatMap(spellingsOf);
  const unknown = Array.from(provided.keys(), (key) => toText(key)).filter((key) => !known.includes(key));
  if (unknown.length === 0) return;
  const names = unknown.sort().map((key) => [...path, key].join('.'));
  unsupported.push(`${names.join(', ')}. Supported parameters include: ${known.sort().join(', ')}.`);
}

function typedValue(option: Option, provided: Dict, level: Level): Value | undefined {
  const { name, traits } = option;
  const given = givenValue(option, provided);
  if (isTruthy(traits.get('no_log') ?? false)) level.secrets.add(given ?? null);
  const value = given === undefined ? (traits.get('default') ?? undefined) : given;
  if (value === undefined || (value === null && !isRequired(option) && !hasDefault(option))) return value;
  const typed = converted(`argument '${name}'`, toText(traits.get('type') ?? 'str'), value, level);
  const elements = traits.get('elements');
  if (!elements || !Array.isArray(typed)) return typed;
  return typed.map((item) => converted(`Elements value for option '${name}'`, toText(elements), item, level));
}

function converted(subject: string, type: string, value: Value, { path, errors }: Level): Value {
  const outcome = convertTo(type, value);
  if ('value' in outcome) return outcome.value;
  const place = path.length > 0 ? ` found in '${path.join(' -> ')}'.` : '';
  errors.push(
    `${subject} is of type ${typeName(value)}${place} and we were unable to convert to ${type}: ${outcome.complaint}`,
  );
  return value;
}

const WORDS_BY_TRUTH: ReadonlyMap<Value, RegExp> = new Map([
  ['True', /^(y|yes|on|1|true|t|True)$/],
  ['False', /^(n|no|off|0|false|f|False)$/],
]);

function choiceComplaint({ name, traits }: Option, value: Value | undefined): string | undefined {
  const choices = traits.get('choices');
  if (value === undefined || !Array.isArray(choices)) return undefined;
  // YAML reads a bare `yes` as a boolean, which a string option has by now turned into "True".
  const isChoice = (item: Value): boolean =>
    choices.some((choice) => equals(choice, item) || WORDS_BY_TRUTH.get(item)?.test(toText(choice)));
  const listed = choices.map(toText).join(', ');
  if (!Array.isArray(value)) {
    return isChoice(value) ? undefined : `value of ${name} must be one of: ${listed}, got: ${toText(value)}`;
  }
  const strangers = value.filter((item) => !isChoice(item)).map(toText);
  if (strangers.length === 0) return undefined;
  return `value of ${name} must be one or more of: ${listed}. Got no match for: ${strangers.join(', ')}`;
}

function checkInner({ name, traits }: Option, value: Value | undefined, level: Level): void {
  const options = traits.get('options');
  if (!isDict(options)) return;
  const holders = value ?? (isTruthy(traits.get('apply_defaults') ?? false) ? new Map() : []);
  const inner = { ...level, path: [...level.path, name] };
  for (const holder of [holders].flat().filter(isDict)) checkLevel(options, rulesOf(traits), holder, inner);
}

function rulesOf(traits: Dict): Rule[] {
  const entries = (key: string): Value[][] => listOf(traits.get(key)).map(listOf);
  return [
    ...entries('mutually_exclusive').map((names) => rule.exclusive(...namesOf(names))),
    ...entries('required_together').map((names) => rule.together(...namesOf(names))),
    ...entries('required_one_of').map((names) => rule.atLeastOne(...namesOf(names))),
    ...entries('required_if').map(([name = '', value = null, needed, any = false]) =>
      rule.requiredIf(toText(name), isScalar(value) ? value : null, namesOf(needed), isTruthy(any) ? 'any' : 'all'),
    ),
    ...Array.from(dictOf(traits.get('required_by')), ([name, needed]) =>
      rule.requiredBy(toText(name), ...namesOf(needed)),
    ),
  ];
}

function givenValue(option: Option, provided: Dict): Value | undefined {
  return provided.get(spellingsOf(option).findLast((name) => provided.has(name)) ?? option.name);
}

const spellingsOf = ({ name, traits }: Option): string[] => [name, ...namesOf(traits.get('aliases'))];
const isRequired = ({ traits }: Option): boolean => isTruthy(traits.get('required') ?? false);
const hasDefault = ({ traits }: Option): boolean => (traits.get('default') ?? null) !== null;
const dictOf = (value: Value | undefined): Dict => (isDict(value) ? value : new Map());
const listOf = (value: Value | undefined): Value[] => [value ?? []].flat();
const namesOf = (value: Value | undefined): string[] => listOf(value).map(toText);
