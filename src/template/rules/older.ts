// ansible-core 2.18 and earlier: a template gives text, which is read back if it looks like a list, a dict or a
// boolean. A variable is rendered as a whole, and what fails does so at once.
import { toJson } from '../../values/json.js';
import { LazyDict } from '../../values/lazy-dict.js';
import { EncryptedText, TemplateText, type RawValue } from '../../values/raw-value.js';
import { defined, isUndefined, OMIT, UndefinedError } from '../../values/undefined.js';
import { mapTuple, PyObject, Tuple, type Value } from '../../values/value.js';
import { VersionedDict } from '../../values/versioned-dict.js';
import { checkNesting } from '../../values/walk.js';
import { finish, isSettled } from '../runtime/finish.js';
import type { Environment, Rules, Template } from '../runtime/frame.js';
import { keepAsText, notePlainCopy } from '../runtime/marks.js';
import { renderTemplate, run } from '../runtime/render.js';
import { view } from '../runtime/view.js';
import { olderCall } from './older-calls.js';
import { olderCondition } from './older-conditions.js';
import { asStored, storedFact } from './older-facts.js';
import { unrenderedIfFolded } from './older-folding.js';
import { LiteralOutput, NativeLiteralOutput, OMIT_TEXT, printingAsItGoes, TextOutput } from './older-output.js';
import { olderPlugin, olderTerms } from './older-plugins.js';
import { readAnew } from './older-scopes.js';
import { undefinedAsAWhole, withPrintableUndefined } from './older-undefined.js';

const ONE_NAME = /^\{\{\s*(\w+)\s*\}\}\n?$/;
const SWITCH = /^(?:(true|yes)|false|no)$/i;

const textOutput = (): TextOutput => new TextOutput();
const literalOutput = (): TextOutput => new LiteralOutput();
const nativeOutput = (): TextOutput => new NativeLiteralOutput();

export const OLDER_RULES: Rules = {
  omit: OMIT_TEXT,
  defersFaults: false,
  copiesLiterals: false,
  wantsBooleans: false,
  keepsVaultTags: false,
  variablesHideFileVariables: false,
  rendersLookupOptions: false,
  variable,
  entry: (raw, name, environment) => rendered(asRead(raw, environment), name, environment, asWrittenIfUndefined),
  inlineValue: inlineValueWith(literalOutput),
  expressionValue: (template, environment) => {
    const kept = keptScalar(template.origin.source.trim(), environment);
    return kept ? kept.value : run(template, environment, literalOutput);
  },
  fileValue(template, environment, { newline, use }) {
    const value = renderTemplate(
      template,
      environment,
      outputsOf(template, use === 'data' ? literalOutput : textOutput),
      newline,
    );
    if (use === 'text' && typeof value === 'string') keepAsText(value, 'NativeJinjaUnsafeText');
    return value;
  },
  plugin: olderPlugin,
  call: olderCall,
  printable: withPrintableUndefined,
  enterScope: readAnew,
  lookupArguments: (lookup, { positional, named }) => ({ positional: olderTerms(lookup, positional), named }),
  finish: finishWithOmit,
  // An item may hand `omit` on to an argument.
  loopValue: (value) => (value === OMIT_TEXT ? OMIT : finish(value)),
  fact(value, environment) {
    const spelt = typeof value === 'string' ? SWITCH.exec(value) : null;
    return spelt ? spelt[1] !== undefined : storedFact(value, environment);
  },
  contentJson: (value) => toJson(value, { strict: true }),
  condition: olderCondition,
};

/** With `jinja2_native`. */
export const OLDER_NATIVE_RULES: Rules = {
  ...OLDER_RULES,
  inlineValue: inlineValueWith(nativeOutput),
  expressionValue: (template, environment) => run(template, environment, nativeOutput),
  fact: storedFact,
};

function inlineValueWith(newOutput: () => TextOutput): Rules['inlineValue'] {
  return (template: Template, environment) => {
    const kept = keptScalar(ONE_NAME.exec(template.origin.source)?.[1], environment);
    if (kept !== undefined) return kept.value;
    const value = unrenderedIfFolded(template, environment, () =>
      renderTemplate(template, environment, outputsOf(template, newOutput)),
    );
    if (typeof value === 'string') notePlainCopy(value);
    return value;
  };
}

function outputsOf({ program }: Template, newOutput: () => TextOutput): () => TextOutput {
  return program.writes ? printingAsItGoes(newOutput) : newOutput;
}

/** `{{ name }}` alone keeps a number, a boolean or `None`, but only one that is stored as such. */
function keptScalar(name: string | undefined, { templater }: Environment): { value: Value } | undefined {
  const value = name === undefined ? undefined : templater.variables.get(name);
  const isKept = value === null || typeof value === 'bigint' || typeof value === 'number' || typeof value === 'boolean';
  return isKept ? { value } : undefined;
}

/** If any part of it is undefined, so is the variable. */
function variable(stored: RawValue, name: string, environment: Environment, writable: boolean): Value {
  const raw = asRead(stored, environment);
  try {
    const isWhole = (raw instanceof Map || Array.isArray(raw)) && !(raw instanceof LazyDict) && !isSettled(raw);
    const compute = (): Value => rendered(raw, name, environment, defined);
    const value = isWhole ? environment.computed(raw, compute) : compute();
    return writable ? view(value, name, environment, true) : value;
  } catch (error) {
    if (error instanceof UndefinedError) return undefinedAsAWhole(error.value, name, raw);
    throw error;
  }
}

function asRead(stored: RawValue, environment: Environment): RawValue {
  return typeof stored === 'string' ? asStored(stored, environment) : stored;
}

function asWrittenIfUndefined(value: Value, { source }: TemplateText): Value {
  return isUndefined(value) ? source : value;
}

/** `judge` says what becomes of each text's result. */
function rendered(
  raw: RawValue,
  name: string,
  environment: Environment,
  judge: (value: Value, text: TemplateText) => Value,
  depth = 0,
): Value {
  if (raw instanceof TemplateText) return judge(environment.render(raw, name), raw);
  if (raw instanceof EncryptedText) return view(raw, name, environment, false);
  if (raw === null || typeof raw !== 'object' || raw instanceof PyObject || raw instanceof LazyDict) return raw;
  if (isSettled(raw)) return raw;
  checkNesting(depth);
  const part = (item: RawValue, key: unknown): Value =>
    rendered(item, name && `${name}.${key}`, environment, judge, depth + 1);
  if (raw instanceof Map) return new Map(Array.from(raw, ([key, item]) => [key, part(item, key)]));
  return raw instanceof Tuple ? mapTuple(raw, part) : raw.map(part);
}

const omitsByContainer = new WeakMap<object, boolean>();

/** `omit` is a text until it reaches an argument. What holds none is not copied. */
function finishWithOmit(value: Value): Value {
  const finished = finish(value);
  return holdsOmit(finished) ? finish(replaced(finished)) : finished;
}

function replaced(value: Value): Value {
  if (!holdsOmit(value)) return value;
  if (value instanceof Map) return new Map(Array.from(value, ([key, item]) => [key, replaced(item)]));
  return Array.isArray(value) ? value.map(replaced) : OMIT;
}

function holdsOmit(finished: Value): boolean {
  if (!(finished instanceof Map) && !Array.isArray(finished)) return finished === OMIT_TEXT;
  if (finished instanceof VersionedDict && finished.allVersionsPass(lacksOmit)) return false;
  const holds = omitsByContainer.get(finished) ?? [...finished.values()].some(holdsOmit);
  omitsByContainer.set(finished, holds);
  return holds;
}

function lacksOmit(finished: Value): boolean {
  return !holdsOmit(finished);
}
