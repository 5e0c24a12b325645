import type { Recording, RunOptions } from '../playbook-runner.js';
import { PLAYBOOK_STEPS, type PlaybookStep, type Scenario, type Step, type StepName } from '../scenario/scenario.js';
import { mergeAlike, type Failure, type Problem } from '../verdict.js';
import type { StepContext } from './context.js';
import { failedTask, fatalResults } from './failed-tasks.js';
import { unitJournals } from './journal.js';

export type StepOptions = Omit<RunOptions, 'purpose'>;

const COUNTS_FOR_COVERAGE: readonly StepName[] = [
  'converge',
  'idempotence',
  'side_effect',
  'exercise-handlers',
  'drift',
];

export function playbooksOf(step: Step, { playbooks }: Scenario): readonly string[] {
  const usual = playbooks[playbookStepOf(step)];
  return step.files ?? (usual === undefined ? [] : [usual]);
}

/** Runs the playbooks of a step. */
export async function record(
  step: Step,
  options: StepOptions,
  { scenario, runner, request, coverage }: StepContext,
): Promise<Recording> {
  const isNamed = step.name.replace('_', '-') === request.command && !makesInstances(step);
  const purpose = playbookStepOf(step) === 'converge' ? 'converge' : isNamed ? 'named' : 'other';
  const counts = COUNTS_FOR_COVERAGE.includes(step.name);
  const recording = await runner.run(playbooksOf(step, scenario), {
    purpose,
    onBranch: counts ? coverage.onBranch : undefined,
    ...options,
  });
  if (counts) coverage.add(step.name, recording);
  return recording;
}

/** Runs the playbooks of a step, and gives why they failed. */
export async function play(step: Step, options: StepOptions, context: StepContext): Promise<Failure | undefined> {
  return failureIn(await record(step, options, context), step, context);
}

export async function failureIn(recording: Recording, step: Step, context: StepContext): Promise<Failure | undefined> {
  if (recording.passed) return undefined;
  const problems: Problem[] = [];
  for (const result of fatalResults(recording)) {
    const problem = failedTask(result);
    const journals = makesInstances(step) ? [] : await unitJournals(result, context);
    problems.push({ ...problem, details: [...problem.details, ...journals] });
  }
  return { title: `${step.name.toUpperCase()} FAILED`, problems: mergeAlike(problems) };
}

function makesInstances({ name }: Step): boolean {
  return name === 'create' || name === 'destroy';
}

/** A step with no playbook of its own runs that of `converge`. */
function playbookStepOf({ name }: Step): PlaybookStep {
  return PLAYBOOK_STEPS.find((own) => own === name) ?? 'converge';
}
