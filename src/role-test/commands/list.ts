import { oneLine } from '../../report/printable.js';
import type { Instances } from '../instances/instances.js';
import { locateInstances } from '../instances/locate.js';
import type { TestRequest } from '../request.js';
import type { Role } from '../role.js';
import { scenarioGroups } from '../scenario/groups.js';
import type { Scenario } from '../scenario/scenario.js';
import type { Terminal } from '../terminal.js';

const HEADINGS = ['SCENARIO', 'DRIVER', 'VERIFIER', 'STATE', 'INSTANCES'];

/** Prints a row for each scenario, and the warnings about it. Gives the exit code. */
export async function listScenarios(role: Role, request: TestRequest, terminal: Terminal): Promise<number> {
  const all = { ...request, scenarios: request.scenarios.length > 0 ? request.scenarios : ('all' as const) };
  const rows = [HEADINGS];
  for (const { draft, members } of scenarioGroups(role, all)) {
    const [instances] = await locateInstances(role, draft, request);
    for (const scenario of members.map((source) => source(instances.workspace.folder))) {
      for (const warning of scenario.warnings)
        terminal.warn({ ...warning, message: `${scenario.name}: ${warning.message}` });
      rows.push(rowOf(scenario, instances).map(oneLine));
    }
  }
  const widths = HEADINGS.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  for (const row of rows)
    terminal.say(
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    );
  return 0;
}

function rowOf(scenario: Scenario, instances: Instances): string[] {
  const { name, driver, verifier } = scenario;
  const { phase, prepared } = instances.progress;
  const states = {
    absent: 'not created',
    partial: 'partly created',
    created: prepared.includes(name) ? 'prepared' : 'created',
  };
  return [
    name,
    driver.kind === 'unsupported' ? `${driver.name} (needs --image)` : driver.name,
    verifier.kind === 'unsupported' ? `${verifier.name} (unsupported)` : verifier.kind,
    states[phase],
    instances
      .hosts(scenario)
      .map((host) => host.name)
      .join(', '),
  ];
}
