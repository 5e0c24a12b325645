import { resolve } from 'node:path';
import { didYouMean } from '../../errors/suggest.js';
import { DEFAULT_SEQUENCES, PLAYBOOK_STEPS, type Scenario, type Step, type StepName } from '../scenario/scenario.js';
import type { Section } from '../section.js';

const STEPS: readonly StepName[] = [...PLAYBOOK_STEPS, 'dependency', 'syntax', 'check', 'idempotence'];
const SEQUENCE_KEYS = ['test', 'lint', ...STEPS].map((name) => `${name}_sequence`);

/** The steps of each command: the scenario's own `NAME_sequence`, or the usual ones. */
export function readSequences(scenario: Section, folder: string): Scenario['sequences'] {
  scenario.allowOnly(['name', ...SEQUENCE_KEYS], 'scenario');
  const read = (name: string, usual: readonly Step[]): readonly Step[] => {
    const key = `${name.replace('-', '_')}_sequence`;
    if (!scenario.has(key)) return usual;
    // Old scenarios list `lint`, which Molecule itself no longer runs.
    const lines = scenario.texts(key).filter((line) => line !== 'lint');
    return lines.map((line) => readStep(line, folder, (message, hint) => scenario.fault(key, message, hint)));
  };
  const own = Object.entries(DEFAULT_SEQUENCES).map(([name, usual]) => [name, read(name, usual)] as const);
  return { ...DEFAULT_SEQUENCES, ...Object.fromEntries(own) };
}

function readStep(line: string, folder: string, fault: (message: string, hint?: string) => Error): Step {
  const [word = '', ...files] = line.trim().split(/\s+/);
  const name = STEPS.find((step) => step === word.replace('-', '_'));
  if (name === undefined) throw fault(`there is no step "${word}"`, didYouMean(word, STEPS));
  if (files.length === 0) return { name };
  if (name !== 'verify' && name !== 'side_effect') throw fault(`the step "${name}" takes no playbook`);
  return { name, files: files.map((file) => resolve(folder, file)) };
}
