import { dict, type Dict } from '../../values/value.js';
import type { ArgumentsOf } from '../arguments.js';
import { arg } from '../arguments.js';
import { planByFact } from '../facts/by-fact.js';
import { serviceManager } from '../facts/collectors/managers.js';
import type { HostReader } from '../../host/access.js';
import { toText } from '../../values/print.js';
import { defineModule, ModuleFailure, type ModuleContext, type Plan } from '../module.js';
import { inspectScript } from './init/inspect-script.js';
import { enablingChanges, stateChanges } from './init/plan-script.js';
import { finalState, isActionState, SERVICE_STATE } from './state.js';

const ARGUMENTS = {
  name: arg.string().optional(),
  state: SERVICE_STATE,
  enabled: arg.boolean().optional(),
  use: arg.string().default('auto'),
  pattern: arg.string().optional(),
  runlevel: arg.string().optional(),
  sleep: arg.integer().optional(),
  arguments: arg.string().alias('args').optional(),
};
type ServiceArguments = ArgumentsOf<typeof ARGUMENTS>;

const NOT_FOR_SYSTEMD = ['pattern', 'runlevel', 'sleep', 'arguments'] as const;

/** The values of the fact `service_mgr` that name a module. Under any other, init scripts are run. */
const MANAGERS_WITH_MODULES = ['systemd', 'sysvinit', 'runit', 'svc', 'openwrt_init'];

/** Hands its arguments to the module of the host's service manager, those that only that module knows included. */
export const service = defineModule({
  name: 'ansible.builtin.service',
  args: ARGUMENTS,
  takesOtherArguments: true,
  isAction: ({ state }) => isActionState(state),

  inspect(args, reader, task) {
    const use = args.use.toLowerCase();
    if (use !== 'auto' && use !== 'service') return planThroughModule(use, args, task);
    const planFor = (manager: string): Promise<Plan> =>
      MANAGERS_WITH_MODULES.includes(manager) ? planThroughModule(manager, args, task) : planScript(args, reader, task);
    return planByFact({ collector: serviceManager, likely: 'systemd', planFor }, reader, task);
  },

  plan: (_, plan) => plan,
});

async function planThroughModule(name: string, args: ServiceArguments, task: ModuleContext): Promise<Plan> {
  const unused = /\bsystemd(_service)?$/.test(name) ? NOT_FOR_SYSTEMD.filter((key) => args[key] !== undefined) : [];
  const handed: Dict = new Map([...dict({ ...args, sleep: args.sleep?.toString() }), ...task.otherArguments]);
  for (const key of ['use', ...unused]) handed.delete(key);
  const plan = await task.planThrough(name, handed);
  const warnings = unused.map((key) => `Ignoring "${key}" as it is not used in "${name}"`);
  return { ...plan, warnings: [...warnings, ...(plan.warnings ?? [])] };
}

async function planScript(args: ServiceArguments, reader: HostReader, task: ModuleContext): Promise<Plan> {
  const { name, state, enabled, runlevel } = args;
  const others = Array.from(task.otherArguments.keys(), (key) => toText(key));
  if (others.length > 0) {
    throw new ModuleFailure(
      `Unsupported parameters for (service) module on a host without systemd: ${others.join(', ')}`,
    );
  }
  if (name === undefined) throw new ModuleFailure('missing required arguments: name');
  if (state === undefined && enabled === undefined) {
    throw new ModuleFailure('one of the following is required: state, enabled');
  }
  const script = await inspectScript(reader, { ...args, name });
  const runlevels = runlevel !== undefined && script.tool === 'rc-update' ? [runlevel] : [];
  return {
    result: { name, enabled, state: finalState(state) },
    changes: [...enablingChanges(script, enabled, runlevels), ...stateChanges(script, args, task.reapply)],
  };
}
