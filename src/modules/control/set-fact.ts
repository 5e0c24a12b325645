import { arg } from '../arguments.js';
import { defineModule, ModuleFailure } from '../module.js';
import { requireVariableNames } from './variable-names.js';

const STRAY_WORDS =
  'set_fact puts words that are not name=value in the fact _raw_params: quote a value that has spaces';

export const setFact = defineModule({
  name: 'ansible.builtin.set_fact',
  args: { cacheable: arg.boolean().default(false) },
  takesOtherArguments: true,
  keepsStrayWords: true,
  isAction: () => true,

  inspect: () => undefined,

  plan({ cacheable }, _state, { otherArguments, templater }) {
    const variables = new Map(Array.from(otherArguments, ([name, value]) => [name, templater.factValue(value)]));
    if (variables.size === 0) {
      throw new ModuleFailure('No key/value pairs provided, at least one is required for this action to succeed');
    }
    requireVariableNames(variables);
    return {
      result: { ansible_facts: variables },
      changes: [],
      warnings: variables.has('_raw_params') ? [STRAY_WORDS] : [],
      effects: [{ kind: 'set-facts', variables, cacheable }],
    };
  },
});
