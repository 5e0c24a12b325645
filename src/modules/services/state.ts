import { dict } from '../../values/value.js';
import { arg } from '../arguments.js';
import { ModuleFailure, type Diff } from '../module.js';

export const SERVICE_STATE = arg.oneOf('reloaded', 'restarted', 'started', 'stopped').optional();

export type ServiceState = 'reloaded' | 'restarted' | 'started' | 'stopped';
export type ServiceAction = 'start' | 'stop' | 'restart' | 'reload';

export function isActionState(state: ServiceState | undefined): boolean {
  return state === 'restarted' || state === 'reloaded';
}

/** What takes a service to a state, if anything. A fired subscriber restarts a service that is already started. */
export function actionFor(state: ServiceState, running: boolean, reapply: boolean): ServiceAction | undefined {
  if (state === 'stopped') return running ? 'stop' : undefined;
  if (!running) return 'start';
  if (state === 'reloaded') return 'reload';
  return state === 'restarted' || reapply ? 'restart' : undefined;
}

/** A result's `state` is where the service ends up. */
export function finalState(state: ServiceState | undefined): string | undefined {
  return isActionState(state) ? 'started' : state;
}

export function actionDiff(action: ServiceAction): Diff {
  const after = { start: 'started', stop: 'stopped', restart: 'restarted', reload: 'reloaded' }[action];
  return { before: dict({ state: action === 'start' ? 'stopped' : 'started' }), after: dict({ state: after }) };
}

export function switchDiff(name: 'enabled' | 'masked', wanted: boolean): Diff {
  return { before: dict({ [name]: !wanted }), after: dict({ [name]: wanted }) };
}

export function serviceNotFound(name: string): ModuleFailure {
  return new ModuleFailure(`Could not find the requested service ${name}: host`);
}
