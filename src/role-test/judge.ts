import { describeFault, UserError } from '../errors/user-error.js';
import { JunitSuite } from '../report/junit.js';
import { Style } from '../report/style.js';
import type { TestContext } from './steps/context.js';
import { problemText, type Failure } from './verdict.js';

export interface StepFailure {
  readonly step: string;
  readonly why: Failure | UserError;
}

/** Does a step's work, and records it as a suite that fails if and only if the step does. */
export async function judge(
  title: string,
  step: string,
  { suites, request }: TestContext,
  work: (suite: JunitSuite) => Promise<Failure | undefined>,
): Promise<StepFailure | undefined> {
  const suite = new JunitSuite(`${title}: ${step}`);
  suites.push(suite);
  const why = await work(suite).catch((error: unknown) => {
    if (error instanceof UserError && error !== request.signal.reason) return error;
    throw error;
  });
  if (why !== undefined && !suite.cases.some(({ failure }) => failure !== undefined)) addFailures(suite, step, why);
  if (suite.cases.length === 0) suite.cases.push({ name: step });
  return why && { step, why };
}

function addFailures(suite: JunitSuite, step: string, why: Failure | UserError): void {
  if (why instanceof UserError) suite.cases.push({ name: step, position: why.position, failure: describeFault(why) });
  else if (why.problems.length === 0) suite.cases.push({ name: step, failure: why.title });
  else {
    for (const problem of why.problems) {
      const failure = `${why.title}: ${problemText(problem, new Style(false))}`;
      suite.cases.push({ name: problem.subject, position: problem.position, failure });
    }
  }
}
