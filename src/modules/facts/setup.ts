import type { HostReader } from '../../host/access.js';
import { matchesGlob } from '../../values/glob.js';
import { toText } from '../../values/print.js';
import type { Dict } from '../../values/value.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import { pythonOf } from '../bridge/interpreter.js';
import { defineModule, type Plan, type TaskContext } from '../module.js';
import { DEFAULT_OPTIONS, gather, type Gathered } from './gather.js';
import { selectCollectors } from './subsets.js';

const SETUP_ARGUMENTS = {
  gather_subset: arg.list(arg.string()).default(['all']),
  gather_timeout: arg.integer().default(DEFAULT_OPTIONS.timeoutSeconds),
  filter: arg.list(arg.string()).default([]),
  fact_path: arg.path().default(DEFAULT_OPTIONS.factPath),
};
type SetupArguments = ArgumentsOf<typeof SETUP_ARGUMENTS>;

export const setup = defineModule({
  name: 'ansible.builtin.setup',
  args: SETUP_ARGUMENTS,
  inspect,
  plan: (args, gathered) => plan(args, gathered),
});

// `parallel` is about running several fact modules, and there is only one.
const GATHER_ARGUMENTS = { ...SETUP_ARGUMENTS, parallel: arg.boolean().optional() };

export const gatherFacts = defineModule<typeof GATHER_ARGUMENTS, Gathered>({
  name: 'ansible.builtin.gather_facts',
  args: GATHER_ARGUMENTS,
  inspect,
  plan: (args, gathered) => plan(args, gathered, [['_ansible_facts_gathered', true]]),
});

function inspect(args: SetupArguments, reader: HostReader, task: TaskContext): Promise<Gathered> {
  return gather(reader, selectCollectors(args.gather_subset), {
    factPath: args.fact_path,
    timeoutSeconds: args.gather_timeout,
    python: pythonOf(task),
  });
}

function plan(args: SetupArguments, { facts, warnings }: Gathered, marks: readonly [string, boolean][] = []): Plan {
  const all: Dict = new Map([...facts].map(([name, value]) => [publicName(toText(name)), value]));
  all.set('gather_subset', [...args.gather_subset]).set('module_setup', true);
  return { result: { ansible_facts: new Map([...filtered(all, args.filter), ...marks]) }, changes: [], warnings };
}

function publicName(name: string): string {
  return /^(facter|ohai)_/.test(name) ? name : `ansible_${name.replaceAll('-', '_')}`;
}

function filtered(facts: Dict, patterns: readonly string[]): Dict {
  if (patterns.length === 0 || patterns.includes('')) return facts;
  const bothSpellings = patterns.flatMap((pattern) => [pattern, `ansible_${pattern}`]);
  const matches = (name: string): boolean => bothSpellings.some((glob) => matchesGlob(name, glob));
  return new Map([...facts].filter(([name]) => matches(toText(name))));
}
