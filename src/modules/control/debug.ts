import { UserError } from '../../errors/user-error.js';
import type { Templater } from '../../template/contract.js';
import { typeName } from '../../values/print.js';
import { TemplateText, type RawValue } from '../../values/raw-value.js';
import { UndefinedError } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import { arg } from '../arguments.js';
import { defineModule, type Plan } from '../module.js';

// A variable, with attributes and literal subscripts. Nothing in it can call anything.
const PATH = /^\s*[A-Za-z_]\w*(?:\.\w+|\[(?:-?\d+|[A-Za-z_]\w*|'[^'\\]*'|"[^"\\]*")\])*\s*$/;

export const debug = defineModule({
  name: 'ansible.builtin.debug',
  args: {
    msg: arg.value().keepNone().optional(),
    var: arg.unrendered().optional(),
    verbosity: arg.integer().default(0),
  },
  showsResult: true,
  isAction: () => true,

  inspect: ({ var: raw }, _reader, task) =>
    raw === undefined ? '' : task.evaluate(() => expressionIn(raw, task.templater)),

  plan({ msg, verbosity }, source, { settings, templater }) {
    if (source !== '' && msg !== undefined) throw new UserError('parameters are mutually exclusive: msg|var');
    if (verbosity > settings.verbosity) {
      return { result: { skipped: true, skipped_reason: 'Verbosity threshold not met.' }, changes: [] };
    }
    if (source !== '') return showExpression(source, templater);
    return { result: { msg: msg === undefined ? 'Hello world!' : msg }, changes: [] };
  },
});

/** A template in `var` may give what a host printed, which is never evaluated. */
function expressionIn(raw: RawValue, templater: Templater): string {
  const source = templater.resolve(raw) ?? '';
  const hint = 'write var without {{ }}, or use msg';
  if (typeof source !== 'string') {
    throw new UserError(`var must be the name of a variable or an expression, got: ${typeName(source)}`, { hint });
  }
  if (
    !(raw instanceof TemplateText) ||
    source === '' ||
    PATH.test(source) ||
    templater.services.isWrittenByUser(source)
  )
    return source;
  throw new UserError('var gives text that stands in none of your files, and such text is never evaluated', { hint });
}

/** What is undefined is shown as such, and does not fail the task. */
function showExpression(source: string, templater: Templater): Plan {
  const errors: string[] = [];
  const standIn = (message: string): Value => {
    errors.push(`error ${errors.length + 1} - ${message}`);
    return `<< ${errors.at(-1)} >>`;
  };
  const result = { [source]: valueOf(source, standIn, templater) };
  const count = `Encountered ${errors.length} template error${errors.length > 1 ? 's' : ''}.`;
  return { result, changes: [], warnings: errors.length > 0 ? [[count, ...errors].join('\n')] : [] };
}

function valueOf(source: string, standIn: (message: string) => Value, templater: Templater): Value {
  try {
    return templater.evaluate({ source }, standIn);
  } catch (error) {
    if (error instanceof UndefinedError) return standIn(error.message);
    throw error;
  }
}
