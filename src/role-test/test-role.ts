import { loadSettings } from '../config/settings.js';
import { describeFault, UserError } from '../errors/user-error.js';
import { JunitSuite, junitXml } from '../report/junit.js';
import { initTests } from './commands/init.js';
import { listScenarios } from './commands/list.js';
import { login } from './commands/login.js';
import { watchRole } from './commands/watch.js';
import { conclude } from './conclusion.js';
import { Coverage } from './coverage/coverage.js';
import { GroupRun, requireUsable } from './group-run.js';
import { locateInstances } from './instances/locate.js';
import { writeReport } from './report-file.js';
import type { SequenceName, TestRequest } from './request.js';
import { openRole } from './role.js';
import type { ScenarioResult } from './scenario-run.js';
import { scenarioGroups } from './scenario/groups.js';
import type { TestContext } from './steps/context.js';
import { Terminal } from './terminal.js';

/** Does all that one call of `conn3x-test` asks for, and gives its exit code. */
export async function testRole(request: TestRequest): Promise<number> {
  const { command, cwd, env } = request;
  const terminal = new Terminal(loadSettings({ flags: {}, env, cwd, warn: () => {} }));
  try {
    if (command === 'init') return initTests(openRole(request.folder, cwd), terminal);
    if (command === 'list') return await listScenarios(openRole(request.folder, cwd), request, terminal);
    if (command === 'login') return await login(openRole(request.folder, cwd), request);
    const runOnce = (): Promise<number> => runWithReports(command, request, terminal);
    return await (request.watch ? watchRole(openRole(request.folder, cwd), request, terminal, runOnce) : runOnce());
  } finally {
    await terminal.finished();
  }
}

async function runWithReports(command: SequenceName, request: TestRequest, terminal: Terminal): Promise<number> {
  const suites: JunitSuite[] = [];
  // A file that cannot be written shows now, and no old report outlives a test that is killed.
  writeReport(request.junitFile, junitXml(suites), request);
  writeReport(request.coverageFile, '', request);
  try {
    const role = openRole(request.folder, request.cwd);
    const test = { role, request, terminal, suites, coverage: new Coverage(role) };
    return await conclude(await runScenarios(command, test), test);
  } catch (error) {
    const suite = new JunitSuite('conn3x-test');
    suite.cases.push({ name: command, failure: error instanceof UserError ? describeFault(error) : String(error) });
    suites.push(suite);
    throw error;
  } finally {
    writeReport(request.junitFile, junitXml(suites), request);
  }
}

async function runScenarios(command: SequenceName, test: TestContext): Promise<ScenarioResult[]> {
  const { role, request, terminal } = test;
  const results: ScenarioResult[] = [];
  for (const group of scenarioGroups(role, request)) {
    for (const version of request.ansibleVersions.length > 0 ? request.ansibleVersions : [undefined]) {
      const found = await locateInstances(role, group.draft, request);
      for (const instances of command === 'destroy' ? found : [found[0]]) {
        requireUsable(instances, group.draft, request);
        if (command === 'destroy' && !instances.progress.wereLeft && !instances.hasWork('destroy', group.draft)) {
          terminal.say(`The scenario ${group.draft.name} has no instances.`);
        } else results.push(...(await new GroupRun(test, group, instances, command).run(version)));
      }
    }
  }
  return results;
}
