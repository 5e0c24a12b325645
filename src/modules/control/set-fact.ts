import { arg } from '../arguments.js';
import { defineModule, ModuleFailure } from '../module.js';
import { requireVariableNames } from './variable-names.js';

export const setFact = defineModule({
  name: 'ansible.builtin.set_fact',
  args: { cacheable: arg.boolean().default(false) },
  takesOtherArguments: true,
  isAction: () => true,

  inspect: () => undefined,

  plan({ cacheable }, _state, { otherArguments: variables }) {
    if (variables.size === 0) {
      throw new ModuleFailure('No key/value pairs provided, at least one is required for this action to succeed');
    }
    if (variables.has('_raw_params')) throw new ModuleFailure("Action 'set_fact' does not support raw params.");
    requireVariableNames(variables);
    return {
      result: { ansible_facts: variables },
      changes: [],
      effects: [{ kind: 'set-facts', variables, cacheable }],
    };
  },
});
