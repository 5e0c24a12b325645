// Times `conn3x-test` beside `molecule test` on one scenario. It needs root, podman, and Molecule 25.9 or later on the
// PATH with the collection containers.podman. The only argument is the number of runs of each.
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buildImages, exactImage, IMAGES, PODMAN_ENV } from '../../test/support/lab/index.js';
import { Project, ROOT } from '../../test/support/project.js';
import { TEST_COMMAND } from '../../test/support/role.js';
import { faster, measure, medians } from './measure.js';

await buildImages();
const project = new Project();
const [role, container] = [project.path('web_app'), basename(project.folder)];
const inRole = ['env', '--chdir', role, `HOME=${project.folder}`, `CONTAINERS_CONF=${PODMAN_ENV.CONTAINERS_CONF}`];
const onController = (...commands: string[]): string =>
  JSON.stringify([{ hosts: 'localhost', gather_facts: false, tasks: commands.map((shell) => ({ shell })) }]);

// The `molecule.yml` is Molecule's own, with the path that it leaves to be filled in.
cpSync(join(ROOT, 'roles/web_app'), role, { recursive: true });
execFileSync('env', [...inRole.slice(1), 'molecule', 'init', 'scenario'], { stdio: 'ignore' });
const scenario = 'web_app/molecule/default';
project.write({
  [`${scenario}/molecule.yml`]:
    `role_name_check: 2\n${project.read(`${scenario}/molecule.yml`).replace(/^---\n/, '')}`.replace(
      '/path/to/inventory.yml',
      project.path('inventory'),
    ),
  inventory: `instance ansible_connection=containers.podman.podman ansible_host=${container}\n`,
  [`${scenario}/create.yml`]: onController(
    `podman run --detach --name=${container} --network=none --systemd=always --stop-timeout=0 ${exactImage(IMAGES.python)} /sbin/init`,
    `until podman exec ${container} systemctl is-active multi-user.target; do sleep 0.1; done`,
  ),
  [`${scenario}/destroy.yml`]: onController(`podman rm --force --ignore ${container}`),
  [`${scenario}/converge.yml`]: JSON.stringify([{ hosts: 'all', roles: [role] }]),
  [`${scenario}/verify.yml`]: project.read('web_app/tests/verify.yml'),
});

// `measure` throws unless the test passes.
const of = medians(Number(process.argv[2] ?? 3), {
  ours: () => measure([...inRole, ...TEST_COMMAND]),
  peer: () => measure([...inRole, 'molecule', 'test']),
});
const { work, measured, ratio } = faster('A whole test of roles/web_app', of('ours'), 'Molecule', of('peer'));
console.log(`${work}: ${measured}; ratio ${ratio.toPrecision(3)}`);
