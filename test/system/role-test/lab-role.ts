import { createHash } from 'node:crypto';
import { hostname } from 'node:os';
import { exactImage, IMAGES, output, PODMAN_ENV } from '../../support/lab/index.js';
import { RoleProject } from '../../support/role.js';

export class LabRole extends RoleProject {
  constructor(files: Record<string, string>, env: Record<string, string> = {}) {
    super(files, { ...PODMAN_ENV, ...env });
  }

  /** The names of the containers that the tests of this role have on the machine, whoever else is running tests. */
  async containers(scenario = 'default') {
    const key = createHash('sha256')
      .update(`${hostname()}\0${this.path('web')}\0${scenario}`)
      .digest('hex')
      .slice(0, 16);
    const listing = await output(['podman', 'ps', '--all', '--format={{.Names}}', `--filter=label=conn3x-test=${key}`]);
    return listing.split('\n').filter(Boolean);
  }
}

/** Call it once the images are built. */
export function inLab(engine = 'podman') {
  return ['--image', exactImage(IMAGES.debian), '--engine', engine, '--network', 'none', '--unprivileged'];
}

/** The steps that a test went through. */
export function stepsRun(stdout: string) {
  return [...stdout.matchAll(/^==> .*: (.*)$/gm)].map(([, step]) => step);
}
