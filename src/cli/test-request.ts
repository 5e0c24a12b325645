import { resolvePath } from '../config/setting-types.js';
import { coreVersion, parseCoreVersion } from '../config/core-version.js';
import { didYouMean } from '../errors/suggest.js';
import {
  COMMANDS,
  ENGINES,
  SKIPPABLE_STEPS,
  type Command,
  type Place,
  type TestRequest,
} from '../role-test/request.js';
import type { CommandLine } from './flags/parse.js';
import { UsageError } from './main.js';
import { absoluteVarsFile, parsePlaybookArguments } from './test-arguments.js';
import type { TestFlag } from './test-flags.js';

type TestLine = CommandLine<TestFlag>;

/** Flags that would have no effect on the other commands. */
const ONLY_FOR: readonly (readonly [TestFlag, readonly Command[]])[] = [
  ['host', ['login']],
  ['keep', ['test', 'check']],
  ['watch', ['converge']],
  ['check', ['converge', 'prepare', 'side-effect', 'verify', 'cleanup']],
  ['interrupt', ['test']],
  ['require-handlers', ['test', 'converge']],
  ['exercise-handlers', ['test', 'converge']],
  ['drift', ['test', 'converge']],
  ['coverage', ['test', 'converge']],
  ['min-coverage', ['test', 'converge']],
];

/** Molecule's commands that have no twin here, and what to use. */
const NOT_HERE = new Map([
  ['lint', 'run ansible-lint; "conn3x-test syntax" checks the task files and templates'],
  ['reset', 'use "conn3x-test destroy"'],
  ['matrix', '"conn3x-test list" shows the scenarios'],
  [
    'drivers',
    'the drivers are docker, podman, containers and default; --image runs a scenario of any other in containers',
  ],
]);

/** `passedOn` is what follows `--`. */
export function testRequest(
  line: TestLine,
  passedOn: readonly string[],
  place: Place,
  signal: AbortSignal,
): TestRequest {
  const { command = line.has('watch') ? 'converge' : 'test', folder } = operandsOf(line.operands);
  line.refuseTogether('all', 'scenario-name');
  line.refuseTogether('check', 'drift');
  for (const [flag, commands] of ONLY_FOR) {
    if (line.has(flag) && !commands.includes(command)) {
      throw new UsageError(`--${flag} is for ${listed(commands)}, not for ${command}`);
    }
  }
  const playbookFlags = [...playbookFlagsOf(line, place), ...passedOn];
  parsePlaybookArguments(playbookFlags);
  return {
    ...place,
    command,
    folder,
    scenarios: line.has('all') ? 'all' : line.all('scenario-name'),
    skippedSteps: SKIPPABLE_STEPS.filter((step) => line.all('skip').includes(step)),
    ansibleVersions: versionsOf(line, command),
    playbookFlags,
    parseArguments: parsePlaybookArguments,
    watch: line.has('watch'),
    images: [...new Set(line.all('image'))],
    engine: ENGINES.find((name) => name === line.last('engine')),
    network: line.last('network'),
    unprivileged: line.has('unprivileged'),
    keep: line.has('keep'),
    host: line.last('host'),
    requireHandlers: line.has('require-handlers'),
    exerciseHandlers: line.has('exercise-handlers'),
    drift: line.has('drift'),
    interrupt: line.has('interrupt'),
    coverageFile: line.last('coverage'),
    minCoverage: percentOf(line.last('min-coverage')),
    junitFile: line.last('junit'),
    showSecrets: line.has('show-secrets'),
    signal,
  };
}

/** The command may stand before the folder or after it. */
function operandsOf(operands: readonly string[]): { command: Command | undefined; folder: string } {
  const words = operands.map((word) => (word === 'side_effect' ? 'side-effect' : word));
  const command = words.flatMap((word) => COMMANDS.filter((name) => name === word))[0];
  const [folder = '.', ...others] = command ? words.toSpliced(words.indexOf(command), 1) : words;
  const lacking = command ? undefined : words.find((word) => NOT_HERE.has(word));
  if (lacking) throw new UsageError(`conn3x-test has no ${lacking} command`, { hint: NOT_HERE.get(lacking) });
  if (others.length === 0) return { command, folder };
  throw new UsageError(`name one role directory and at most one command, not: ${operands.join(' ')}`, {
    hint: didYouMean(folder, COMMANDS) ?? `the commands are ${COMMANDS.join(', ')}`,
  });
}

/** The flags that `conn3x-playbook` has too. Playbooks run in the scenario's folder, so paths are made absolute. */
function playbookFlagsOf(line: TestLine, place: Place): string[] {
  const each = (name: TestFlag, spell: (text: string) => string = (text) => text): string[] =>
    line.all(name).map((text) => `--${name}=${spell(text)}`);
  const switches = (['check', 'diff', 'verbose'] as const).flatMap((name) =>
    Array.from({ length: line.count(name) }, () => `--${name}`),
  );
  return [
    ...each('tags'),
    ...each('skip-tags'),
    ...each('extra-vars', (text) => absoluteVarsFile(text, place.cwd)),
    ...each('vault-password-file', (path) => resolvePath(path, { ...place, folder: place.cwd })),
    ...switches,
  ];
}

function versionsOf(line: TestLine, command: Command): string[] {
  const versions = [...new Set(line.all('ansible-version'))];
  const wrong = versions.find((text) => parseCoreVersion(text) === undefined);
  if (wrong !== undefined) throw new UsageError(`--ansible-version must be ${coreVersion.description}, not "${wrong}"`);
  if (versions.length > 1 && (line.has('keep') || !['test', 'check', 'syntax'].includes(command))) {
    throw new UsageError(
      'each --ansible-version needs new instances, so give several only to test, check or syntax, without --keep',
    );
  }
  return versions;
}

/** A bare `0.8` is refused: read as 0.8%, it would let nearly any test pass. */
function percentOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const percent = Number.parseFloat(text);
  if (/^\d+(\.\d+)?%?$/.test(text) && percent <= 100 && !/^0\.\d*[1-9]\d*$/.test(text)) return percent;
  throw new UsageError(`--min-coverage must be a percentage, such as 80, not "${text}"`);
}

function listed(words: readonly string[]): string {
  return words.join(', ').replace(/, (?=[^,]*$)/, ' and ');
}
