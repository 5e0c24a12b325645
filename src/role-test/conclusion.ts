import { describeFault, UserError } from '../errors/user-error.js';
import { oneLine } from '../report/printable.js';
import { lcovText } from './coverage/lcov.js';
import { coverageText, percentCovered, percentText } from './coverage/summary.js';
import { judge, type StepFailure } from './judge.js';
import { writeReport } from './report-file.js';
import { isWholeTest } from './request.js';
import type { ScenarioResult } from './scenario-run.js';
import type { TestContext } from './steps/context.js';
import { failureOf, failureText, type Failure } from './verdict.js';

const FAILED = 1;

/** Prints the coverage and the verdicts, and gives the exit code. Why a test failed is the last thing on the screen. */
export async function conclude(scenarios: readonly ScenarioResult[], test: TestContext): Promise<number> {
  const { role, request, terminal, coverage } = test;
  const { style } = terminal;
  const { command, coverageFile, minCoverage } = request;
  const passed = scenarios.every(({ failures }) => failures.length === 0);
  const measured = coverage.measure();
  const namesGaps = passed && (isWholeTest(command) || coverageFile !== undefined || minCoverage !== undefined);
  terminal.out(coverageText(measured, namesGaps, style) + coverage.handlers.text(style));
  writeReport(coverageFile, lcovText(measured), request);

  const unmet = passed ? await unmetDemands(percentCovered(measured), test) : [];
  const results = [...scenarios, ...(unmet.length > 0 ? [{ title: role.names[0], failures: unmet, notes: [] }] : [])];
  for (const { title, failures, notes } of results) {
    const [failure] = failures;
    const verdict = failure ? `FAILED at ${failure.step}` : isWholeTest(command) ? 'passed' : `${command} done`;
    terminal.out(`\n${style.line(oneLine(`${title}: ${verdict}`), failure ? 'failed' : 'ok')}`);
    for (const note of notes) terminal.say(`  ${note}`);
  }
  for (const { title, failures } of results) {
    for (const { why } of failures) {
      if (why instanceof UserError) terminal.error(describeFault(why));
      else terminal.out(failureText(scenarios.length > 1 ? { ...why, title: `${why.title} [${title}]` } : why, style));
    }
  }
  return passed && unmet.length === 0 ? 0 : FAILED;
}

/** `--require-handlers` and `--min-coverage` judge all scenarios together. */
async function unmetDemands(percent: number, test: TestContext): Promise<StepFailure[]> {
  const { role, request, coverage } = test;
  const { requireHandlers, minCoverage } = request;
  const demands = new Map<string, Failure | undefined>();
  if (requireHandlers)
    demands.set('require-handlers', failureOf('HANDLERS THAT DID NOT RUN', coverage.handlers.missed(role)));
  if (minCoverage !== undefined) {
    const subject = `${percentText(percent)} ran, and --min-coverage asks for ${minCoverage}%`;
    demands.set('min-coverage', failureOf('COVERAGE TOO LOW', percent < minCoverage ? [{ subject, details: [] }] : []));
  }
  const judged = [...demands].map(([name, failure]) => judge(role.names[0], name, test, async () => failure));
  return (await Promise.all(judged)).filter((failure) => failure !== undefined);
}
