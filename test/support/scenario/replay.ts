import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { expect } from 'chai';
import type { CallOptions, ModuleHost } from '../module.js';
import { answersPath, comparable, readSteps } from './scenario.js';

const OWN_DIFFS = ['alternatives'];

interface Surroundings extends CallOptions {
  readonly variables?: Record<string, string>;
}

/** Runs a scenario, and expects ansible-core's answers and no round trip too many. */
export async function replay(path: string, host: ModuleHost, options: Surroundings = {}) {
  const answers = readFileSync(answersPath(path), 'utf8').trimEnd().split('\n');
  const steps = readSteps(path);
  expect(answers).to.have.length(steps.length);
  const differences = [];
  for (const [index, step] of steps.entries()) {
    const { module, args, checkMode } = step;
    const environment = { ...options.environment, ...step.environment };
    const call = await host.call(module, args, { ...options, checkMode, environment, wantsDiff: true });
    const label = `${index + 1}. ${module} ${JSON.stringify(args).slice(0, 150)}`;
    const answer = JSON.parse(answers[index]);
    // Ansible shows no diff for many of the changes for which we show one.
    const diffs =
      'diff' in answer && !OWN_DIFFS.includes(module) ? JSON.parse(JSON.stringify(call.diffs, plainMaps)) : [];
    const ours = comparable(step, call.result, diffs, options.variables ?? {});
    const theirs = comparable(step, answer, OWN_DIFFS.includes(module) ? [] : (answer.diff ?? []), {});
    // Ansible's modules often return early in check mode and on failure, with fewer keys than we give.
    const isSparse = checkMode || answer.failed;
    for (const key of new Set(Object.keys({ ...(!isSparse && ours), ...theirs }))) {
      if (!isDeepStrictEqual(ours[key], theirs[key]))
        differences.push({ label, key, ours: ours[key], theirs: theirs[key] });
    }
    if (!call.result.changed && !call.result.failed && call.roundTrips > step.roundTrips) {
      differences.push({ label, roundTrips: call.roundTrips });
    }
  }
  expect(differences.length, differences.map((difference) => `\n${JSON.stringify(difference)}`).join('')).to.equal(0);
}

function plainMaps(_key: string, value: unknown) {
  return value instanceof Map ? Object.fromEntries(value) : typeof value === 'bigint' ? Number(value) : value;
}
