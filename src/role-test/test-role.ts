import { writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { makeFolder } from '../disk/make-folder.js';
import { loadSettings } from '../config/settings.js';
import { onFile } from '../disk/file-error.js';
import { describeFault, UserError } from '../errors/user-error.js';
import { JunitSuite, junitXml } from '../report/junit.js';
import { oneLine } from '../report/printable.js';
import { locateSites } from './containers/locate.js';
import { findScenarios } from './find-scenarios.js';
import type { TestRequest } from './request.js';
import { openRole } from './role.js';
import { ScenarioRun, type Outcome } from './scenario-run.js';
import { onStage, requireUsable } from './stage.js';
import { login } from './steps/login.js';
import { Terminal } from './terminal.js';
import { failureText } from './verdict.js';
import { Workspace } from './workspace.js';

const FAILED = 1;

/** Does all that one call of `conn3x-test` asks for, and gives its exit code. */
export async function testRole(request: TestRequest): Promise<number> {
  const terminal = new Terminal(loadSettings({ flags: {}, env: process.env, cwd: process.cwd(), warn: () => {} }));
  const suites: JunitSuite[] = [];
  // A file that cannot be written shows now, and no old report outlives a test that is killed.
  writeJunit(request, suites);
  try {
    return await runScenarios(request, terminal, suites);
  } catch (error) {
    const suite = new JunitSuite('conn3x-test');
    suite.cases.push({
      name: request.command,
      failure: error instanceof UserError ? describeFault(error) : String(error),
    });
    suites.push(suite);
    throw error;
  } finally {
    await terminal.finished();
    writeJunit(request, suites);
  }
}

async function runScenarios(request: TestRequest, terminal: Terminal, suites: JunitSuite[]): Promise<number> {
  const { command } = request;
  const role = openRole(request.folder);
  // Every scenario is read before any is run, so that a broken one shows at once.
  const scenarios = findScenarios(role, request).map((source) => ({ source, draft: source(new Workspace('').folder) }));
  const outcomes: Outcome[] = [];
  for (const { source, draft } of scenarios) {
    const sites = await locateSites(role, draft, request);
    if (command !== 'destroy') requireUsable(sites[0], draft, request);
    if (command === 'login') return login(sites[0].engine, sites[0].found, request.host);
    for (const site of command === 'destroy' ? sites : [sites[0]]) {
      const isResumed = site.found.length > 0;
      if (command === 'destroy' && !isResumed) terminal.say(`No container of the scenario ${draft.name} is left.`);
      else {
        const setting = { role, source, site, request, terminal };
        outcomes.push(await onStage(setting, (stage) => new ScenarioRun(stage, isResumed, suites).run(command)));
      }
    }
  }
  conclude(outcomes, request, terminal);
  return outcomes.some(({ failed }) => failed) ? FAILED : 0;
}

/** Why a test failed is the last thing on the screen. */
function conclude(outcomes: readonly Outcome[], { command }: TestRequest, terminal: Terminal): void {
  const { style } = terminal;
  for (const { title, failed, coverage } of outcomes) {
    const verdict = failed ? `FAILED at ${failed.step}` : command === 'test' ? 'passed' : `${command} done`;
    terminal.out(`${coverage}\n${style.line(oneLine(`${title}: ${verdict}`), failed ? 'failed' : 'ok')}`);
  }
  for (const { title, failed } of outcomes) {
    if (failed === undefined) continue;
    const { why } = failed;
    if (why instanceof UserError) terminal.error(describeFault(why));
    else terminal.out(failureText(outcomes.length > 1 ? { ...why, title: `${why.title} [${title}]` } : why, style));
  }
}

function writeJunit({ junitFile }: TestRequest, suites: readonly JunitSuite[]): void {
  if (junitFile === undefined) return;
  onFile('write', junitFile, () => {
    makeFolder(dirname(resolve(junitFile)));
    writeFileSync(junitFile, junitXml(suites));
  });
}
