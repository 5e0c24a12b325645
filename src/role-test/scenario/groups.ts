import type { TestRequest } from '../request.js';
import type { Role } from '../role.js';
import { findScenarios, moleculeFiles } from './find-scenarios.js';
import type { Scenario, ScenarioSource } from './scenario.js';

/** Scenarios that run on one set of instances: a single one, or all that have `shared_state`. */
export interface ScenarioGroup {
  /** The scenario that makes the instances. */
  readonly owner: ScenarioSource;
  /** The owner as read before there is a work folder. */
  readonly draft: Scenario;
  readonly members: readonly ScenarioSource[];
  readonly isShared: boolean;
}

const NO_FOLDER = '/nonexistent';

/** Every scenario is read before any is run, so that a broken one shows at once. */
export function scenarioGroups(role: Role, request: TestRequest): ScenarioGroup[] {
  const all = [...findScenarios(role, request).values()].map((source) => ({ source, draft: source(NO_FOLDER) }));
  const sharing = moleculeFiles(role).has('default') ? all.filter(({ draft }) => draft.sharesInstances) : [];
  const alone = all
    .filter((scenario) => !sharing.includes(scenario))
    .map(({ source, draft }) => ({ owner: source, draft, members: [source], isShared: false }));
  const owner = sharing.length > 0 ? findScenarios(role, { ...request, scenarios: [] }).get('default') : undefined;
  if (owner === undefined) return alone;
  const members = sharing.map(({ source, draft }) => (draft.name === 'default' ? owner : onInstancesOf(owner, source)));
  return [{ owner, draft: owner(NO_FOLDER), members, isShared: true }, ...alone];
}

function onInstancesOf(owner: ScenarioSource, member: ScenarioSource): ScenarioSource {
  return (workFolder) => {
    const { driver, platforms } = owner(workFolder);
    return { ...member(workFolder), driver, platforms };
  };
}
