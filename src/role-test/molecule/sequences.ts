import { resolve } from 'node:path';
import { didYouMean } from '../../errors/suggest.js';
import { DEFAULT_SEQUENCES, type Scenario, type SequenceName, type Step, type StepName } from '../scenario.js';
import type { Section } from '../section.js';

const STEPS: readonly StepName[] = [
  ...(['dependency', 'syntax', 'create', 'prepare', 'check', 'converge', 'idempotence'] as const),
  ...(['side_effect', 'verify', 'cleanup', 'destroy'] as const),
];
const SEQUENCE_KEYS = ['test', ...STEPS].map((name) => `${name}_sequence`);

/** The steps of each command: the scenario's own `NAME_sequence`, or the usual ones. */
export function readSequences(scenario: Section, folder: string): Scenario['sequences'] {
  scenario.allowOnly(['name', ...SEQUENCE_KEYS], 'scenario');
  const read = (name: SequenceName): readonly Step[] => {
    const key = `${name}_sequence`;
    if (!scenario.has(key)) return DEFAULT_SEQUENCES[name];
    // Old scenarios list `lint`, which Molecule itself no longer runs.
    const lines = scenario.texts(key).filter((line) => line !== 'lint');
    return lines.map((line) => readStep(line, folder, (message, hint) => scenario.fault(key, message, hint)));
  };
  return {
    test: read('test'),
    create: read('create'),
    converge: read('converge'),
    idempotence: read('idempotence'),
    verify: read('verify'),
    destroy: read('destroy'),
  };
}

function readStep(line: string, folder: string, fault: (message: string, hint?: string) => Error): Step {
  const [word = '', ...files] = line.trim().split(/\s+/);
  const name = STEPS.find((step) => step === word.replace('-', '_'));
  if (name === undefined) throw fault(`there is no step "${word}"`, didYouMean(word, STEPS));
  if (files.length === 0) return { name };
  if (name !== 'verify' && name !== 'side_effect') throw fault(`the step "${name}" takes no playbook`);
  return { name, playbooks: files.map((file) => resolve(folder, file)) };
}
