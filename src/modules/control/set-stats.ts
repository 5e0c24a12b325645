import { arg } from '../arguments.js';
import { defineModule } from '../module.js';
import { renderKey } from '../call/render-arguments.js';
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

  plan({ data: given, per_host, aggregate }, _state, task) {
    const data = new Map(Array.from(given, ([name, value]) => [renderKey(name, task), value]));
    requireVariableNames(data);
    return {
      result: { ansible_stats: { data, per_host, aggregate } },
      changes: [],
      effects: [{ kind: 'set-stats', data, perHost: per_host, aggregate }],
    };
  },
});
