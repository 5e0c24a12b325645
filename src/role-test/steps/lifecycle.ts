import { UserError } from '../../errors/user-error.js';
import { openProject } from '../../run/open-project.js';
import { writeInventory, writeOverrides } from '../inventory.js';
import type { Step } from '../scenario/scenario.js';
import type { Failure } from '../verdict.js';
import { WORK_FILES } from '../work-files.js';
import type { StepContext } from './context.js';
import { play, playbooksOf, type StepOptions } from './playbooks.js';
import { testFiles } from './testinfra.js';

/** Whether the step has anything to do, as the instances are now. */
export function hasWork(step: Step, { scenario, instances, request }: StepContext): boolean {
  const { dependency, verifier } = scenario;
  const { phase, prepared } = instances.progress;
  const hasPlaybook = playbooksOf(step, scenario).length > 0;
  switch (step.name) {
    case 'dependency':
      return dependency.kind === 'shell' || dependency.files.length > 0;
    case 'create':
    case 'destroy':
      return instances.hasWork(step.name, scenario);
    case 'prepare':
      return hasPlaybook && (request.command === 'prepare' || !prepared.includes(scenario.name));
    case 'cleanup':
      // Before `create`, it can only be for what an earlier test left, and our own containers are always new.
      return hasPlaybook && (phase === 'created' || (phase === 'absent' && instances.engine === undefined));
    case 'verify':
      if (verifier.kind === 'testinfra') return testFiles(verifier, step).length > 0;
      return verifier.kind === 'ansible' ? hasPlaybook : verifier.kind !== 'disabled';
    default:
      return hasPlaybook;
  }
}

/** Records how far the instances have come once a step has passed, or has had nothing to do. */
export function notePassed({ name }: Step, context: StepContext): void {
  const { progress } = context.instances;
  if (name === 'create' && progress.phase !== 'created') progress.enter('created');
  if (name === 'prepare') progress.notePrepared(context.scenario.name);
  if (name === 'destroy') progress.enter('absent');
  if (name === 'create' || name === 'destroy') updateInventory(context);
}

export function updateInventory({ scenario, instances }: StepContext): void {
  const hosts = instances.hosts(scenario);
  writeInventory(instances.workspace, WORK_FILES.inventory, scenario, hosts);
  writeOverrides(instances.workspace, hosts);
}

export function createOrDestroy(
  name: 'create' | 'destroy',
  options: StepOptions,
  context: StepContext,
): Promise<Failure | undefined> {
  const { scenario, instances, runner, terminal } = context;
  if (name === 'create') instances.progress.enter('partial');
  return instances[name](scenario, {
    runPlaybook: () => play({ name }, { ...options, mustFinish: name === 'destroy' }, context),
    inventoryHosts: async () => (await openProject(runner.requestFor([], 'other'))).inventory.hostNames(),
    say: (text) => (options.isSilent ? undefined : terminal.say(text)),
  });
}

/** Replaces the instances with new ones and prepares those, in silence. */
export async function renewInstances(context: StepContext): Promise<void> {
  const silent = { isSilent: true };
  for (const name of ['destroy', 'create', 'prepare'] as const) {
    if (hasWork({ name }, context)) {
      const failure = await (name === 'prepare'
        ? play({ name }, silent, context)
        : createOrDestroy(name, silent, context));
      const [problem] = failure?.problems ?? [];
      if (failure)
        throw new UserError([`${name} failed on new instances`, ...(problem?.details ?? [])].join('\n'), problem);
    }
    notePassed({ name }, context);
  }
}
