import { basename, delimiter, dirname, join, relative, resolve } from 'node:path';
import picomatch from 'picomatch';
import { isFile } from '../../disk/status.js';
import { UserError } from '../../errors/user-error.js';
import type { JunitSuite } from '../../report/junit.js';
import { toText } from '../../values/print.js';
import { dict } from '../../values/value.js';
import { filesUnder } from '../files-under.js';
import { writeInventory, type InventoryHost } from '../inventory.js';
import { outputTail, programPaths, runProgram } from '../program.js';
import { writeReport } from '../report-file.js';
import type { Step, Testinfra } from '../scenario/scenario.js';
import { failureOf, type Failure } from '../verdict.js';
import { WORK_FILES } from '../work-files.js';
import type { StepContext } from './context.js';
import { readPytestReport } from './pytest-report.js';

const FOLDER = 'testinfra';
/** Python would write it into the role's folder. */
const NO_BYTECODE = { PYTHONDONTWRITEBYTECODE: '1' };

/** The test files of a `verify` step. */
export function testFiles({ folder, moreTests }: Testinfra, step: Step): string[] {
  const isTest = (path: string): boolean => /^test_.*\.py$/.test(basename(path));
  if (step.files) return step.files.flatMap(filesUnder).filter(isTest);
  const more = moreTests.flatMap((glob) => {
    const { base, glob: pattern } = picomatch.scan(glob);
    const start = resolve(folder, base);
    const matches = picomatch(pattern ? [pattern, `${pattern}/**/test_*.py`] : '**/test_*.py');
    return isFile(start)
      ? [start]
      : filesUnder(start).filter((path) => path.endsWith('.py') && matches(relative(start, path)));
  });
  return [...new Set([...filesUnder(folder).filter(isTest), ...more])].sort();
}

/** The first pytest on the `PATH` that has Testinfra. */
export async function findPytest({ runner, request }: StepContext): Promise<string> {
  const programs = ['pytest', 'pytest-3'].flatMap((name) => programPaths(name, runner.settings));
  for (const program of programs) {
    const { stdout, stderr } = await runProgram([program, '-VV'], runner.settings, {
      environment: NO_BYTECODE,
      signal: request.signal,
    });
    if ((stdout + stderr).includes('testinfra')) return program;
  }
  const why = programs[0] === undefined ? 'pytest is not installed' : `${programs[0]} has no Testinfra plugin`;
  throw new UserError(`the scenario's verifier is Testinfra, but ${why}`, {
    hint: 'install it with "pip install pytest-testinfra" or "apt install python3-testinfra", or add --skip verify',
  });
}

/** Runs the tests, and adds each to the suite. */
export async function runTestinfra(
  pytest: string,
  words: readonly string[],
  suite: JunitSuite,
  context: StepContext,
): Promise<{ failure: Failure | undefined; summary: string }> {
  const { runner, instances, request, terminal } = context;
  const { workspace } = instances;
  workspace.remove(FOLDER);
  const { flags, environment } = reachInstances(context);
  const report = join(FOLDER, 'results.xml');
  const finished = await runProgram(
    // This family of reports has the file and line of each test.
    [
      pytest,
      '-p',
      'no:cacheprovider',
      ...flags,
      ...words,
      `--junitxml=${workspace.path(report)}`,
      '-o',
      'junit_family=xunit1',
      `--rootdir=${context.scenario.folder}`,
    ],
    runner.settings,
    {
      environment: { ...environment, ...NO_BYTECODE },
      signal: request.signal,
      onLine: (line) => terminal.say(line),
    },
  );
  const xml = workspace.read(report) ?? '';
  // pytest writes one report, so the one that the scenario asks for is a copy of ours.
  writeReport(words.map((word) => /^--junit-?xml=(.+)/.exec(word)?.[1]).findLast(Boolean), xml, runner.settings);
  const cases = readPytestReport(xml, context.scenario.folder);
  const failed = cases.filter(({ failure }) => failure !== undefined);
  if (finished.code !== 0 && failed.length === 0) {
    throw new UserError(`pytest ended with exit code ${finished.code}: ${outputTail(finished, 3)}`);
  }
  suite.cases.push(...cases);
  const skipped = cases.filter((test) => test.skipped).length;
  const problems = failed.map(({ name, position, failure = '' }) => ({ subject: name, position, details: [failure] }));
  return {
    failure: failureOf('VERIFY FAILED', problems),
    summary: `Testinfra: ${cases.length - failed.length - skipped} passed, ${failed.length} failed, ${skipped} skipped`,
  };
}

/** Testinfra reads an inventory through `ansible-inventory`, and is given the containers' names where there is none. */
function reachInstances({ scenario, instances, runner }: StepContext): {
  flags: string[];
  environment: Record<string, string>;
} {
  const { workspace, engine } = instances;
  const { settings } = runner;
  const withInventory = (folder: string): string[] => [
    '--connection=ansible',
    `--ansible-inventory=${workspace.path(folder)}`,
  ];
  if (engine === undefined) return { flags: withInventory(WORK_FILES.inventory), environment: {} };

  const hosts = instances.hosts(scenario).map((host) => asDockerHost(host, engine.name, settings.remoteUser));
  const inventory = join(FOLDER, WORK_FILES.inventory);
  writeInventory(workspace, inventory, scenario, hosts);
  // From an inventory, Testinfra reaches a container without Python only by the name `docker`. Podman takes the same words.
  const client = workspace.link(
    join(FOLDER, 'bin', 'docker'),
    programPaths(engine.name, engine.place)[0] ?? engine.name,
  );
  const addresses = hosts.map(({ connection }) => `docker://${toText(connection.get('ansible_host') ?? '')}`);
  return {
    flags:
      programPaths('ansible-inventory', settings).length > 0
        ? withInventory(inventory)
        : [`--hosts=${addresses.join(',')}`],
    environment: {
      MOLECULE_INVENTORY_FILE: workspace.path(join(inventory, WORK_FILES.instances)),
      PATH: [dirname(client), settings.env['PATH']].join(delimiter),
    },
  };
}

function asDockerHost(host: InventoryHost, engine: string, defaultUser: string | undefined): InventoryHost {
  const container = host.connection.get(`ansible_${engine}_host`);
  const user = host.connection.get('ansible_user') ?? defaultUser;
  return { ...host, connection: dict({ ansible_connection: 'docker', ansible_host: container, ansible_user: user }) };
}
