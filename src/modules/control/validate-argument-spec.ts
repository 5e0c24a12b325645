import type { Templater } from '../../template/contract.js';
import { toText } from '../../values/print.js';
import type { Dict } from '../../values/value.js';
import { arg } from '../arguments.js';
import { defineModule } from '../module.js';
import { specificationErrors } from './specification.js';

export const validateArgumentSpec = defineModule({
  name: 'ansible.builtin.validate_argument_spec',
  args: {
    argument_spec: arg.dict(),
    provided_arguments: arg.dict().default(new Map()),
    validate_args_context: arg.dict().default(new Map()),
  },

  inspect: ({ argument_spec, provided_arguments }, _reader, task) =>
    task.evaluate(() => new Map([...variablesNamedIn(argument_spec, task.templater), ...provided_arguments])),

  plan({ argument_spec, validate_args_context }, values) {
    const errors = specificationErrors(argument_spec, values);
    const verdict =
      errors.length === 0
        ? { msg: 'The arg spec validation passed' }
        : {
            failed: true,
            msg: ['Validation of arguments failed:', ...errors].join('\n'),
            argument_errors: errors,
            argument_spec_data: argument_spec,
          };
    return { result: { ...verdict, validate_args_context }, changes: [] };
  },
});

function variablesNamedIn(options: Dict, templater: Templater): Dict {
  const values: Dict = new Map();
  for (const name of options.keys()) {
    const value = templater.variable(toText(name));
    if (value !== undefined) values.set(name, value);
  }
  return values;
}
