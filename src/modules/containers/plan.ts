import type { HostWriter } from '../../host/access.js';
import { dict, type Dict, type Fields } from '../../values/value.js';
import { ModuleFailure, type Change, type Diff } from '../module.js';
import { amendContainer, createContainer, pullImage, removeContainer, runClient } from './client.js';
import type { Difference } from './differences.js';
import { inspectContainer, type Situation } from './inspect.js';
import { parsePort } from './ports.js';

export type Action = 'created' | 'recreated' | 'updated' | 'started' | 'restarted' | 'stopped' | 'deleted';

export interface ContainerPlan {
  readonly action: Action | undefined;
  readonly changes: readonly Change[];
}

/** The one change that brings a container to its wanted settings and state. `isFired` makes a new one regardless. */
export function planContainer(
  situation: Situation,
  differences: readonly Difference[],
  isFired: boolean,
): ContainerPlan {
  const { wanted, container } = situation;
  // A port that the client would refuse must show before the old container is removed.
  wanted.ports?.forEach(parsePort);
  const amendments = differences.flatMap((difference) => difference.amendments ?? []);
  const isBeyondAmending = differences.some((difference) => difference.amendments === undefined);
  // A task without an image knows too little of the container to make it anew, so firing restarts it.
  const needsNew = wanted.recreate || isBeyondAmending || (isFired && wanted.image !== undefined);
  const action =
    actionFor(situation, needsNew, wanted.restart || isFired) ?? (amendments.length > 0 ? 'updated' : undefined);
  if (action === undefined) return { action, changes: [] };
  const wasRunning = container?.fields.State.Running ?? false;
  // A fired subscriber stands for a restart, which must not leave a running service down.
  const staysUp = wanted.staysUp || isFired || action !== 'recreated';
  const runs = wanted.state === 'started' || (wanted.state === 'present' && wasRunning && staysUp);
  const work = workOf(action, situation, runs);
  const apply = async (writer: HostWriter): Promise<Fields> => {
    if (!needsNew) await amendContainer(wanted, amendments, writer);
    await work(writer);
    return action === 'deleted'
      ? {}
      : { container: (await inspectContainer(wanted.client, wanted.name, writer))?.value };
  };
  const before = container ? (wasRunning ? 'running' : 'stopped') : 'absent';
  const after = action === 'deleted' ? 'absent' : runs ? 'running' : 'stopped';
  return {
    action,
    changes: [{ summary: `${action} ${wanted.name}`, diff: diffOf(differences, before, after), apply }],
  };
}

function actionFor({ wanted, container }: Situation, needsNew: boolean, restart: boolean): Action | undefined {
  const { state } = wanted;
  if (container === undefined) return state === 'absent' ? undefined : 'created';
  if (state === 'absent') return 'deleted';
  if (needsNew) return 'recreated';
  if (!container.fields.State.Running) return state === 'started' ? 'started' : undefined;
  return state === 'stopped' ? 'stopped' : restart ? 'restarted' : undefined;
}

function workOf(action: Action, situation: Situation, runs: boolean): (writer: HostWriter) => Promise<void> {
  const { wanted, container } = situation;
  const id = container?.fields.Id ?? wanted.name;
  if (action === 'updated') return async () => {};
  if (action === 'deleted') return (writer) => removeContainer(wanted, id, writer);
  if (action === 'started') return (writer) => runClient(wanted, ['start', id], writer);
  if (action === 'restarted') return (writer) => runClient(wanted, ['restart', id], writer);
  if (action === 'stopped') return (writer) => runClient(wanted, ['stop', id], writer);
  const { image = container?.fields.Image, name } = wanted;
  if (image === undefined) throw new ModuleFailure('Cannot create container when image is not specified!');
  const isMissing = wanted.image !== undefined && situation.image === undefined;
  return async (writer) => {
    // The old container serves until the new image is there.
    if (isMissing) await pullImage(wanted, image, writer);
    if (container) await removeContainer(wanted, id, writer);
    await createContainer(wanted, image, writer);
    if (runs) await runClient(wanted, ['start', '--', name], writer);
  };
}

function diffOf(differences: readonly Difference[], before: string, after: string): Diff {
  const side = (key: 'before' | 'after', state: string): Dict =>
    dict({ ...Object.fromEntries(differences.map((difference) => [difference.setting, difference[key]])), state });
  return { before: side('before', before), after: side('after', after) };
}
