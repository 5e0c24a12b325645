import { spawnSync } from 'node:child_process';
import { UserError } from '../../errors/user-error.js';
import { requireUsable } from '../group-run.js';
import { locateInstances } from '../instances/locate.js';
import type { TestRequest } from '../request.js';
import type { Role } from '../role.js';
import { scenarioGroups } from '../scenario/groups.js';

/** Opens a shell on an instance, and gives its exit code. */
export async function login(role: Role, request: TestRequest): Promise<number> {
  const [group, ...otherGroups] = scenarioGroups(role, request);
  if (group === undefined || otherGroups.length > 0) throw new UserError('login takes one scenario: name it with -s');
  const [instances] = await locateInstances(role, group.draft, request);
  requireUsable(instances, group.draft, request);
  const scenario = group.owner(instances.workspace.folder);
  const names = instances.hosts(scenario).map(({ name }) => name);
  const host = request.host ?? (names.length === 1 ? names[0] : undefined);
  // A scenario with no platforms names its instances in an inventory of its own.
  if (host === undefined || (names.length > 0 && !names.includes(host))) {
    throw new UserError(`name an instance with --host${names.length > 0 ? `: ${names.join(', ')}` : ''}`);
  }
  const [program = '', ...words] = instances.loginCommand(scenario, host, process.stdin.isTTY);
  const { status, error } = spawnSync(program, words, { stdio: 'inherit', cwd: request.cwd, env: request.env });
  if (error) throw new UserError(`cannot start ${program}: ${error.message}`);
  return status ?? 1;
}
