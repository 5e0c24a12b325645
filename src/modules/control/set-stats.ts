import { arg } from '../arguments.js';
import { defineModule } from '../module.js';
import { requireVariableNames } from './variable-names.js';

export const setStats = defineModule({
  name: 'ansible.builtin.set_stats',
  args: {
    data: arg.dict().default(new Map()),
    per_host: arg.boolean().default(false),
    aggregate: arg.boolean().default(true),
  },
  isAction: () => true,

  inspect: () => undefined,

  plan({ data, per_host, aggregate }) {
    requireVariableNames(data);
    return {
      result: { ansible_stats: { data, per_host, aggregate } },
      changes: [],
      effects: [{ kind: 'set-stats', data, perHost: per_host, aggregate }],
    };
  },
});
