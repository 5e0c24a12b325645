import type { HostReader } from '../../../host/access.js';
import { rule } from '../../argument-rules.js';
import { arg, type ArgumentsOf } from '../../arguments.js';
import { defineModule, ModuleFailure, type Change, type Diff, type Plan } from '../../module.js';
import { plannedLater } from '../../planned-later.js';
import {
  actionDiff,
  actionFor,
  finalState,
  isActionState,
  SERVICE_STATE,
  serviceNotFound,
  switchDiff,
} from '../state.js';
import { inspectUnit, requireSystemctl, systemctl, type Unit } from './systemctl.js';

const ARGUMENTS = {
  name: arg.string().alias('service', 'unit').optional(),
  state: SERVICE_STATE,
  enabled: arg.boolean().optional(),
  masked: arg.boolean().optional(),
  force: arg.boolean().optional(),
  daemon_reload: arg.boolean().alias('daemon-reload').default(false),
  daemon_reexec: arg.boolean().alias('daemon-reexec').default(false),
  scope: arg.oneOf('system', 'user', 'global').default('system'),
  no_block: arg.boolean().default(false),
};
type SystemdArguments = ArgumentsOf<typeof ARGUMENTS>;

const ENABLED_WORDS = ['enabled', 'static', 'generated', 'transient'];
const OFFLINE =
  'Target is a chroot or systemd is offline. This can lead to false positives or prevent the init system tools from working.';

export const systemd = defineModule({
  name: 'ansible.builtin.systemd_service',
  args: ARGUMENTS,
  rules: ['state', 'enabled', 'masked'].map((name) => rule.requiredBy(name, 'name')),

  isAction: (args) => isActionState(args.state) || (managerVerbs(args).length > 0 && !describesUnit(args)),

  inspect(args, reader) {
    const glob = /[*?[]/.exec(args.name ?? '')?.[0];
    if (glob !== undefined) {
      throw new ModuleFailure(
        `This module does not currently support using glob patterns, found '${glob}' in service name: ${args.name}`,
      );
    }
    // Until the manager has read its files again, what it says of the unit is out of date.
    return args.name && managerVerbs(args).length === 0 ? lookAt(args.name, args, reader) : undefined;
  },

  plan(args, unit, { reapply }) {
    if (unit) return planUnit(args, unit, reapply);
    const { name } = args;
    const changes = managerVerbs(args).map((verb) => managerChange(args, verb));
    if (name) changes.push(planAgain(name, args, reapply));
    const warnings =
      name === '' && describesUnit(args) ? ['The name of the unit is empty, so no unit was managed.'] : [];
    return { result: { name: name ?? null, status: {} }, changes, warnings };
  },
});

function describesUnit({ state, enabled, masked }: SystemdArguments): boolean {
  return (state ?? enabled ?? masked) !== undefined;
}

function managerVerbs({ daemon_reload, daemon_reexec }: SystemdArguments): string[] {
  return [...(daemon_reload ? ['daemon-reload'] : []), ...(daemon_reexec ? ['daemon-reexec'] : [])];
}

function lookAt(name: string, args: SystemdArguments, reader: HostReader): Promise<Unit> {
  return inspectUnit(reader, name, args, (args.enabled ?? args.masked) !== undefined);
}

function planAgain(name: string, args: SystemdArguments, reapply: boolean): Change {
  return plannedLater(`manage ${name}`, async (reader) => planUnit(args, await lookAt(name, args, reader), reapply));
}

/** Ansible counts neither a reload nor a re-execution of the manager as a change. */
function managerChange(args: SystemdArguments, verb: string): Change {
  return {
    summary: `run systemctl ${verb}`,
    predict: () => ({ changed: false }),
    async apply(writer) {
      const outcome = await writer.run(systemctl(args, verb), { leavesNothing: true });
      requireSystemctl(outcome);
      if (outcome.code !== 0) throw new ModuleFailure(`failure ${outcome.code} during ${verb}: ${outcome.stderr}`);
      return { changed: false };
    },
  };
}

function planUnit(args: SystemdArguments, unit: Unit, reapply: boolean): Plan {
  const { state, enabled, masked } = args;
  const result = { name: unit.name, status: new Map(unit.properties), enabled, state: finalState(state) };
  checkLoaded(args, unit);
  if (isMissing(args, unit)) {
    if (!masked) throw serviceNotFound(unit.name);
    return { result: {}, changes: [maskAndFail(args, unit)] };
  }
  const isMasked = unit.enablement === 'masked';
  const masking =
    masked === undefined || masked === isMasked
      ? []
      : [unitChange(args, unit, masked ? 'mask' : 'unmask', switchDiff('masked', masked))];
  if (masked === false && isMasked && (enabled ?? state) !== undefined) {
    // A mask hides whether the unit under it is enabled.
    return { result, changes: [...masking, planAgain(unit.name, { ...args, masked: undefined }, reapply)] };
  }
  const enabling = enablingChanges(args, masked ? { ...unit, enablement: 'masked' } : unit);
  if (state !== undefined && unit.properties.size === 0 && unit.complaint === undefined) {
    return { result, changes: [...masking, ...enabling], warnings: [OFFLINE] };
  }
  return { result, changes: [...masking, ...enabling, ...stateChanges(args, unit, reapply)] };
}

function checkLoaded({ state, enabled, masked }: SystemdArguments, unit: Unit): void {
  const { name, properties, complaint, enablementFailure } = unit;
  const loadState = properties.get('LoadState');
  const loadError = properties.get('LoadError');
  if (loadError && loadState !== 'not-found' && loadState !== 'masked') {
    throw new ModuleFailure(`Error loading unit file '${name}': ${loadError}`);
  }
  if (complaint !== undefined && state !== undefined) {
    throw new ModuleFailure(`Service is in unknown state: ${complaint}`, { status: {} });
  }
  // Setting a mask needs no answer: where systemd does not run, even a unit that is not installed yet can get one.
  if (enablementFailure !== undefined && !(masked && enabled === undefined)) {
    throw new ModuleFailure(`Could not tell whether the service ${name} is enabled: ${enablementFailure}`);
  }
}

function isMissing({ state, enabled }: SystemdArguments, { properties, enablement, script }: Unit): boolean {
  const loadState = properties.get('LoadState');
  const isKnown =
    loadState === undefined ? enabled === undefined || enablement !== undefined : loadState !== 'not-found';
  return !isKnown && script === undefined && (state ?? enabled) !== undefined;
}

/** Ansible sets the mask before it finds that there is nothing to stop or disable. Its next run then passes. */
function maskAndFail(args: SystemdArguments, unit: Unit): Change {
  const mask = unitChange(args, unit, 'mask', switchDiff('masked', true));
  const fail = (): never => {
    throw serviceNotFound(unit.name);
  };
  return { summary: mask.summary, predict: fail, apply: (writer) => mask.apply(writer).then(fail) };
}

function enablingChanges(args: SystemdArguments, unit: Unit): Change[] {
  const { enabled } = args;
  const { enablement, script } = unit;
  const isEnabled = enablement === undefined ? script === 'linked' : ENABLED_WORDS.includes(enablement);
  if (enabled === undefined || enabled === isEnabled) return [];
  return [unitChange(args, unit, enabled ? 'enable' : 'disable', switchDiff('enabled', enabled))];
}

function stateChanges(args: SystemdArguments, unit: Unit, reapply: boolean): Change[] {
  const { state } = args;
  if (state === undefined) return [];
  const activity = unit.properties.get('ActiveState') ?? '';
  const isRunning = ['active', 'activating', 'reloading', 'refreshing'].includes(activity);
  const action = actionFor(state, isRunning || (state === 'stopped' && activity === 'deactivating'), reapply);
  return action ? [unitChange(args, unit, action, actionDiff(action))] : [];
}

function unitChange(args: SystemdArguments, { name }: Unit, verb: string, diff: Diff): Change {
  return {
    summary: `${verb} ${name}`,
    diff,
    async apply(writer) {
      const { code, stdout, stderr } = await writer.run(systemctl(args, verb, name), { leavesNothing: true });
      if (code !== 0) throw new ModuleFailure(`Unable to ${verb} service ${name}: ${stdout}${stderr}`);
    },
  };
}
