import type { Fields } from '../../../values/value.js';
import { rule } from '../../argument-rules.js';
import { arg } from '../../arguments.js';
import { defineModule } from '../../module.js';
import { isActionState, SERVICE_STATE } from '../state.js';
import { inspectScript } from './inspect-script.js';
import { enablingChanges, stateChanges } from './plan-script.js';

const NOT_RUN = { changed: false, rc: null, stdout: null, stderr: null };

export const sysvinit = defineModule({
  name: 'ansible.builtin.sysvinit',
  args: {
    name: arg.string().alias('service'),
    state: SERVICE_STATE,
    enabled: arg.boolean().optional(),
    sleep: arg.integer().default(1),
    pattern: arg.string().optional(),
    arguments: arg.string().alias('args').optional(),
    runlevels: arg.list(arg.string()).default([]),
    // Every script runs in a session of its own with outputs of its own, which is what this asks for.
    daemonize: arg.boolean().default(false),
  },
  rules: [rule.atLeastOne('state', 'enabled')],
  isAction: ({ state }) => isActionState(state),
  inspect: (args, reader) => inspectScript(reader, args),

  plan(args, script, { reapply }) {
    const { name, state = 'null' } = args;
    const status: Record<string, Fields> = {};
    const report = (key: string) => (ran: Fields) => ({
      status: Object.assign(status, { [key]: { changed: true, ...ran } }),
    });
    const enabling = enablingChanges(script, args.enabled, args.runlevels, report('enabled'));
    const acting = stateChanges(script, args, reapply, report(state));
    status.enabled = { ...NOT_RUN, changed: enabling.length > 0 };
    status[state] = { ...NOT_RUN, changed: acting.length > 0 };
    return { result: { name, status }, changes: [...enabling, ...acting] };
  },
});
