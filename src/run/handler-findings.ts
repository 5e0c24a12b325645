import { preparePlay } from '../engine/play/prepared-play.js';
import type { Project } from '../engine/run.js';
import { describePosition } from '../errors/position.js';
import { findingsOf, type Finding } from '../handlers/findings.js';
import { loadPlaybook } from '../playbook/load-playbook.js';
import { openProject } from './open-project.js';
import type { RunRequest } from './request.js';

/** All that is wrong or odd in the handlers of the playbooks, once each. It touches no host. */
export async function handlerFindings(request: RunRequest): Promise<Finding[]> {
  const project = await openProject(request);
  try {
    return findingsIn(request, project);
  } finally {
    await project.plugins.close();
  }
}

function findingsIn(request: RunRequest, project: Project): Finding[] {
  const findings = request.playbooks
    .flatMap((name) => loadPlaybook(name, project.sources).plays)
    .map((play) => preparePlay(play, project))
    .flatMap(({ outline, fullTable }) => findingsOf(outline, fullTable));
  return [
    ...new Map(findings.map((found) => [`${describePosition(found.position)} ${found.message}`, found])).values(),
  ];
}
