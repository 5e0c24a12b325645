import { join, resolve } from 'node:path';
import type { Settings } from '../../config/settings.js';
import type { RunEvent } from '../../engine/events.js';
import { LoadError, UserError } from '../../errors/user-error.js';
import { limitedHosts } from '../../inventory/limit.js';
import { oneLine } from '../../report/printable.js';
import { ResultTree } from '../../report/result-tree.js';
import type { RunRequest } from '../../run/request.js';
import { runPlaybooks } from '../../run/run-playbooks.js';
import { parseYaml } from '../../yaml/parse.js';
import { print, UsageError, warn } from '../main.js';
import { withProject } from '../project.js';
import { runCommand } from '../run-command.js';
import { AD_HOC_COMMAND, type AdHocCommandLine } from './flags.js';
import { adHocPlaybook, moduleOf } from './playbook.js';

export async function runAdHoc(pattern: string, line: AdHocCommandLine, settings: Settings): Promise<number> {
  if (line.has('list-hosts')) return listHosts(pattern, line, settings);
  const source = adHocPlaybook(pattern, line, settings);
  const tree = line.last('tree');
  return runCommand(line.withFlagsOf(), withCallbacks(line, settings), {
    name: AD_HOC_COMMAND.name,
    subject: `${moduleOf(line, settings)} on ${pattern}`,
    request: {
      playbooks: [join(settings.playbookDir ?? settings.cwd, '__adhoc_playbook__')],
      document: parseYaml(source),
    },
    display: { adHoc: true, reporters: tree === undefined ? [] : [new ResultTree(resolve(settings.cwd, tree))] },
    run: runTask,
  });
}

async function runTask(request: RunRequest): Promise<number> {
  let hasHosts = true;
  const onEvent = (event: RunEvent): void => {
    if (event.kind === 'no-hosts-matched') hasHosts = false;
    request.onEvent(event);
  };
  const exitCode = await runPlaybooks({ ...request, onEvent }).catch((error: unknown) => {
    // Ansible looks for the module on each host, so scripts expect the code of a failed task and not that of a lost host.
    const isUnknownModule = error instanceof LoadError && error.message.startsWith("couldn't resolve module");
    throw isUnknownModule ? new UsageError(error.message, { hint: error.hint }) : error;
  });
  if (!hasHosts) noHosts(request.limit, (message) => request.onEvent({ kind: 'warning', message }));
  return exitCode;
}

function noHosts(limit: string | undefined, say: (warning: string) => void): void {
  if (limit) throw new UserError('Specified inventory, host pattern and/or --limit leaves us with no hosts to target.');
  say('No hosts matched, nothing to do');
}

/** As in Ansible, the callbacks that are set up for playbooks serve an ad hoc command only if it is told so. */
function withCallbacks(line: AdHocCommandLine, settings: Settings): Settings {
  const plain = { ...settings, stdoutCallback: 'minimal', callbacksEnabled: [], callbackPlugins: [] };
  const chosen = settings.binAnsibleCallbacks ? settings : plain;
  return line.has('one-line') ? { ...chosen, stdoutCallback: 'oneline' } : chosen;
}

function listHosts(pattern: string, line: AdHocCommandLine, settings: Settings): Promise<number> {
  return withProject(line.withFlagsOf(), settings, ({ inventory }) => {
    const limit = line.last('limit');
    const allowed = limit ? limitedHosts(inventory, limit) : undefined;
    const hosts = inventory.match(pattern).filter((host) => allowed?.has(host) ?? true);
    if (hosts.length === 0) noHosts(limit, warn);
    return print(`  hosts (${hosts.length}):\n${hosts.map((host) => `    ${oneLine(host)}\n`).join('')}`);
  });
}
