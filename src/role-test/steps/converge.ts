import { UserError } from '../../errors/user-error.js';
import type { Reporter } from '../../report/reporter.js';
import type { Recording } from '../playbook-runner.js';
import { containerDriver } from '../scenario/scenario.js';
import type { Failure } from '../verdict.js';
import type { StepContext } from './context.js';
import { failureIn, play } from './playbooks.js';

const CONVERGE = { name: 'converge' } as const;

/** Why a converge does not count as passed, which is more than a task that failed. */
export async function judgeConverge(
  recording: Recording,
  follower: Reporter,
  context: StepContext,
): Promise<Failure | undefined> {
  const { runner, terminal } = context;
  if (!recording.matchedHosts) reportNoHosts(context);
  // An earlier converge may have failed after a task that this one skipped. Its handlers must not go untested.
  const owed = recording.owed.filter(({ handler }) => recording.coverage.some((known) => known.handler === handler));
  if (!recording.passed || owed.length === 0 || runner.isPartial) return failureIn(recording, CONVERGE, context);
  terminal.say('Running the handlers that an earlier converge left unfinished.');
  const [notify, hosts] = [owed.map(({ handler }) => handler), owed.map(({ host }) => host)];
  return play(CONVERGE, { follower, notify, handlersOnly: true, limit: [...new Set(hosts)].join(',') }, context);
}

/** Molecule passes such a test. Where containers stand in, the fault may be ours: `create.yml` might have made the groups. */
function reportNoHosts({ scenario, instances, terminal }: StepContext): void {
  const message = 'no play of the converge playbook matched a host, so the role did not run';
  if (instances.engine === undefined || containerDriver(scenario)) return terminal.warn({ message });
  throw new UserError(message, {
    hint: 'the containers are only in the groups that molecule.yml and its inventory give them',
  });
}
