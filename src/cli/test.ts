import { loadSettings } from '../config/settings.js';
import { didYouMean } from '../errors/suggest.js';
import { COMMANDS, ENGINES, type Command, type TestRequest } from '../role-test/request.js';
import { helpText, parseCommandLine, type CommandLine } from './flags/parse.js';
import { Interrupted, main, print, UsageError, warn } from './main.js';
import { TEST_COMMAND, type TestFlag } from './test-flags.js';
import { versionText } from './version.js';

/** Flags that would have no effect on the other steps. */
const ONLY_FOR: readonly (readonly [TestFlag, readonly Command[]])[] = [
  ['host', ['login']],
  ['keep', ['test']],
  ['require-handlers', ['test', 'converge']],
  ['exercise-handlers', ['test', 'converge']],
  ['drift', ['test', 'converge']],
];

void main(async () => {
  const line = parseCommandLine(TEST_COMMAND, process.argv.slice(2));
  if (line.has('help')) return print(helpText(TEST_COMMAND));
  if (line.has('version')) {
    const settings = loadSettings({ flags: {}, env: process.env, cwd: process.cwd(), warn });
    return print(`${versionText(TEST_COMMAND.name, settings)}\n`);
  }
  const request = requestOf(line);
  const { testRole } = await import('../role-test/test-role.js');
  return testRole(request);
});

function requestOf(line: CommandLine<TestFlag>): TestRequest {
  const { command, folder } = operandsOf(line.operands);
  line.refuseTogether('all', 'scenario-name');
  for (const [flag, commands] of ONLY_FOR) {
    if (line.has(flag) && !commands.includes(command)) {
      throw new UsageError(`--${flag} is for ${commands.join(' and ')}, not for ${command}`);
    }
  }
  return {
    command,
    folder,
    scenarios: line.has('all') ? 'all' : line.all('scenario-name'),
    images: [...new Set(line.all('image'))],
    engine: ENGINES.find((name) => name === line.last('engine')),
    network: line.last('network'),
    unprivileged: line.has('unprivileged'),
    keep: line.has('keep'),
    host: line.last('host'),
    extraVars: line.all('extra-vars'),
    vaultPasswordFiles: line.all('vault-password-file'),
    requireHandlers: line.has('require-handlers'),
    exerciseHandlers: line.has('exercise-handlers'),
    drift: line.has('drift'),
    junitFile: line.last('junit'),
    diff: line.has('diff'),
    verbosity: line.count('verbose'),
    signal: interruption(),
  };
}

/** The step may stand before the folder or after it. */
function operandsOf(operands: readonly string[]): { command: Command; folder: string } {
  const command = operands.flatMap((word) => COMMANDS.filter((name) => name === word))[0];
  const [folder = '.', ...others] = command ? operands.toSpliced(operands.indexOf(command), 1) : operands;
  if (others.length === 0) return { command: command ?? 'test', folder };
  throw new UsageError(`name one role and at most one step, not: ${operands.join(' ')}`, {
    hint: didYouMean(folder, COMMANDS) ?? `the steps are ${COMMANDS.join(', ')}`,
  });
}

/** Containers are disposable, so the first signal ends the tasks in them. A later one does not stop their removal. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  let count = 0;
  const interrupt = (): void => {
    if (++count === 2) warn('Still cleaning up. Interrupt again to leave that to "conn3x-test destroy".');
    if (count > 2) process.exit(new Interrupted().exitCode);
    controller.abort(new Interrupted());
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt).on('SIGHUP', interrupt);
  return controller.signal;
}
