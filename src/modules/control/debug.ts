import { UserError } from '../../errors/user-error.js';
import type { Templater } from '../../template/contract.js';
import { typeName } from '../../values/print.js';
import { UndefinedError } from '../../values/undefined.js';
import { rule } from '../argument-rules.js';
import { arg } from '../arguments.js';
import { defineModule, type Plan } from '../module.js';

const expression = arg.custom('string', (value) => {
  if (typeof value === 'string') return value;
  throw new UserError(`must be the name of a variable or an expression, got: ${typeName(value)}`, {
    hint: 'write var without {{ }}, or use msg',
  });
});

export const debug = defineModule({
  name: 'ansible.builtin.debug',
  args: {
    msg: arg.value().keepNone().default('Hello world!'),
    var: expression.optional(),
    verbosity: arg.integer().default(0),
  },
  rules: [rule.exclusive('msg', 'var')],
  showsResult: true,
  isAction: () => true,

  inspect: () => undefined,

  plan(args, _state, { settings, templater }) {
    if (args.verbosity > settings.verbosity) {
      return { result: { skipped: true, skipped_reason: 'Verbosity threshold not met.' }, changes: [] };
    }
    return args.var ? showExpression(args.var, templater) : { result: { msg: args.msg }, changes: [] };
  },
});

/** What is undefined is shown as such, and does not fail the task. */
function showExpression(source: string, templater: Templater): Plan {
  try {
    return { result: { [source]: templater.evaluate({ source }) }, changes: [] };
  } catch (error) {
    if (!(error instanceof UndefinedError)) throw error;
    return {
      result: { [source]: `<< error 1 - ${error.message} >>` },
      changes: [],
      warnings: [`Encountered 1 template error.\nerror 1 - ${error.message}`],
    };
  }
}
