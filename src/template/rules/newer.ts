// ansible-core 2.19 and later: values keep their types, and are rendered, and fail, only when they are used.
import { UserError } from '../../errors/user-error.js';
import { toJson } from '../../values/json.js';
import { TemplateText } from '../../values/raw-value.js';
import { OMIT } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import { conditionProgram } from '../compile/program.js';
import type { Expression } from '../contract.js';
import type { CallArguments } from '../plugin.js';
import { deferred } from '../runtime/faults.js';
import { finish } from '../runtime/finish.js';
import type { Environment, Rules } from '../runtime/frame.js';
import { noteNewText } from '../runtime/marks.js';
import { Output, printed } from '../runtime/output.js';
import { passed } from '../runtime/passing.js';
import { renderTemplate, run } from '../runtime/render.js';
import { view } from '../runtime/view.js';
import { isWholeTemplate } from '../syntax/parse.js';

/** Nothing gives `None`, one value stays as it is, and more are text. */
class NativeOutput extends Output {
  write(value: Value): void {
    if (value !== null) this.add(passed(value));
  }

  result(): Value {
    if (this.count < 2) return this.pieces[0] ?? null;
    try {
      return this.joined(printed);
    } catch (error) {
      return deferred(error);
    }
  }
}

const newOutput = (): Output => new NativeOutput();

/** The filters that hand on the very text that they are given. */
const HANDS_ON = /(?:^|\.)(?:d|default|mandatory|string)$/;

const PASSWORD_LOOKUP = /^(?:ansible\.(?:builtin|legacy)\.)?password$/;
const PASSWORD_OPTIONS = ['length', 'encrypt', 'chars', 'ident', 'seed'];

export const NEWER_RULES: Rules = {
  omit: OMIT,
  defersFaults: true,
  copiesLiterals: true,
  wantsBooleans: true,
  keepsVaultTags: true,
  variablesHideFileVariables: true,
  rendersLookupOptions: true,
  variable: view,
  entry: (raw, name, environment) => view(raw, name, environment, false),
  inlineValue: (template, environment) => renderTemplate(template, environment, newOutput),
  expressionValue: (template, environment) => run(template, environment, newOutput),
  fileValue: (template, environment, { newline }) => renderTemplate(template, environment, newOutput, newline),
  plugin: (name, plugin) => (input, args, context) => {
    const result = plugin(input, args, context);
    if (typeof input === 'string' && result === input && !HANDS_ON.test(name)) noteNewText(result);
    return result;
  },
  call: (callee, args) => callee.call(args),
  printable: (value) => value,
  enterScope() {},
  lookupArguments,
  finish,
  loopValue: finish,
  fact: (value) => value,
  contentJson: (value) => toJson(value),
  condition,
};

/** `password` forgets its named options if its term has any. With `encrypt`, that decides what a host gets. */
function lookupArguments(lookup: Value, args: CallArguments, { services }: Environment): CallArguments {
  if (args.named.size === 0 || typeof lookup !== 'string' || !PASSWORD_LOOKUP.test(lookup)) return args;
  const dropped = PASSWORD_OPTIONS.filter((name) => args.named.has(name));
  const hasOwn = args.positional.some((term) => typeof term === 'string' && /\s\w+=/.test(term));
  if (dropped.length === 0 || !hasOwn) return args;
  services.warn(`as in Ansible, the lookup password ignores ${dropped.join(', ')}, since its term has options too`);
  return { ...args, named: new Map([...args.named].filter(([name]) => !dropped.includes(name))) };
}

function condition({ source, position }: Expression, environment: Environment): Value | undefined {
  const code = source.trim();
  const written = isWholeTemplate(code) ? codeOrValue(new TemplateText(code, position), environment) : code;
  if (written === '' || written === null) return undefined;
  if (typeof written !== 'string') return written;
  const origin = { source: written, position };
  return finish(
    run({ program: conditionProgram(origin, environment.services.caches), origin }, environment, newOutput),
  );
}

/** `when: "{{ rule }}"` may give the text of a condition. It is run only if the user wrote it, never if a host did. */
function codeOrValue(template: TemplateText, environment: Environment): Value {
  const value = finish(environment.render(template, ''));
  if (typeof value !== 'string' || value === '' || environment.services.isWrittenByUser(value)) return value;
  throw new UserError('this condition gives text that stands in none of your files, and such text is never evaluated', {
    hint: 'write the condition without {{ }}',
  });
}
