import { join } from 'node:path';
import { Project, ROOT, start } from './project.js';

export const TEST_COMMAND = [process.execPath, join(ROOT, 'dist/cli/test.js')];

/** A role named `web` in a temporary folder, and `conn3x-test` run from the folder above it. */
export class RoleProject extends Project {
  constructor(
    files: Record<string, string>,
    private readonly env: Record<string, string> = {},
  ) {
    super(Object.fromEntries(Object.entries(files).map(([name, text]) => [join('web', name), text])));
  }

  startTest(args: string[], { env = {}, prefix = [] as readonly string[], input = '' } = {}) {
    // No docker client finds this machine's own engine.
    const base = { PATH: process.env.PATH, HOME: this.folder, DOCKER_HOST: `unix://${this.path('no-engine')}` };
    const settings = { CONN3X_ANSIBLE_VERSION: '2.20.3', CONN3X_STATE_DIR: this.stateDir };
    return start([...prefix, ...TEST_COMMAND, 'web', ...args], {
      cwd: this.folder,
      env: { ...base, ...settings, ...this.env, ...env },
      input,
    });
  }

  test(...args: Parameters<RoleProject['startTest']>) {
    return this.startTest(...args).done;
  }
}
