import { join } from 'node:path';
import type { Settings } from '../config/settings.js';
import type { Project } from '../engine/run.js';
import { describeFault } from '../errors/user-error.js';
import { withSecretsMasked } from '../run/masked-run.js';
import { openProject } from '../run/open-project.js';
import type { RunRequest } from '../run/request.js';
import type { CommonFlag } from './common-flags.js';
import { commonRequest } from './common-request.js';
import type { CommandLine } from './flags/parse.js';
import { warn } from './main.js';

/** Opens the vault and the inventory for a command that runs no task. Gives the exit code of `use`. */
export function withProject(
  line: CommandLine<CommonFlag>,
  settings: Settings,
  use: (project: Project) => number | Promise<number>,
): Promise<number> {
  const request: RunRequest = {
    ...commonRequest(line, settings),
    // Plugins and collections are looked for beside a playbook.
    playbooks: settings.playbookDir === undefined ? [] : [join(settings.playbookDir, 'site.yml')],
    onEvent(event) {
      if (event.kind === 'warning') warn(describeFault(event));
    },
    prompt: async (question, options) => (await import('./prompt.js')).prompt(question, options),
  };
  return withSecretsMasked(request, async (masked) => {
    const project = await openProject(masked);
    try {
      return await use(project);
    } finally {
      await project.plugins.close();
    }
  });
}
