import type { Coverage } from '../coverage/coverage.js';
import type { Instances } from '../instances/instances.js';
import type { PlaybookRunner } from '../playbook-runner.js';
import type { TestRequest } from '../request.js';
import type { Role } from '../role.js';
import type { Scenario } from '../scenario/scenario.js';
import type { Terminal } from '../terminal.js';
import type { JunitSuite } from '../../report/junit.js';

/** What all scenarios of one command share. */
export interface TestContext {
  readonly role: Role;
  readonly request: TestRequest;
  readonly terminal: Terminal;
  readonly coverage: Coverage;
  readonly suites: JunitSuite[];
}

/** What the steps of one scenario work with. */
export interface StepContext extends TestContext {
  readonly scenario: Scenario;
  readonly instances: Instances;
  readonly runner: PlaybookRunner;
}
