import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createNetwork, IMAGES, startContainer, type Container } from '../../test/support/lab/index.js';
import { Project, ROOT } from '../../test/support/project.js';
import { CONN3X, faster, measure, medians, type Figure, type Options, type Run } from './measure.js';

const HOST = 'matrix.example.com';

/** Without `start`, which restarts Synapse in every run and sleeps. */
const TAGS = 'setup-all';

/** They go on top of the repository's `examples/vars.yml`. */
const VARIABLES = {
  matrix_homeserver_generic_secret_key: 'for the benchmark',
  postgres_connection_password: 'for the benchmark',
  // These need a network, or the right to set the clock.
  matrix_playbook_docker_installation_enabled: false,
  devture_docker_sdk_for_python_installation_enabled: false,
  devture_timesync_installation_enabled: false,
  // This needs the checkout's history.
  devture_playbook_state_preserver_commit_hash_preservation_enabled: false,
  // The mock's containers need no time to start.
  postgres_managed_databases_postgres_start_wait_timeout_seconds: 0,
};

/** The modules of community.docker import `requests`, which the image lacks. It gets the controller's, from Debian. */
const REQUESTS = ['requests', 'urllib3', 'idna', 'certifi', 'chardet', 'charset_normalizer', 'six.py'].map(
  (name) => `/usr/lib/python3/dist-packages/${name}`,
);

/** All of matrix-docker-ansible-deploy, converged, over SSH with `become` in a systemd container. */
export async function publicRepository({ runs, reference, repository }: Options): Promise<Figure[]> {
  if (repository === undefined) {
    throw new Error('the part "repository" needs --repository, a checkout of spantaleev/matrix-docker-ansible-deploy');
  }
  const network = await createNetwork();
  const podmanOptions = REQUESTS.map((path) => `--volume=${path}:${path}:ro`);
  const node = await startContainer({ network, image: IMAGES.python, podmanOptions });
  try {
    await mockDocker(node);
    const project = new Project({
      hosts: `[matrix_servers]\n${node.inventoryLine(HOST)}\n`,
      [`host_vars/${HOST}/vars.yml`]: readFileSync(join(repository, 'examples/vars.yml'), 'utf8'),
      [`host_vars/${HOST}/z-benchmark.json`]: JSON.stringify(VARIABLES),
    });
    const inCheckout = [...network.prefix, 'env', '--chdir', resolve(repository)];
    const run = (tool: readonly string[], recap: RegExp): Run =>
      measure([...inCheckout, ...tool, '-i', project.path('hosts'), '--tags', TAGS, 'setup.yml'], { recap, hosts: 1 });
    run(CONN3X, / failed=0 /);
    // Some of its tasks report a change in every run, so the recap to expect is that of a second run.
    const counts = run(CONN3X, / failed=0 /).recap.match(/\w+=\d+/g) ?? [];
    const same = new RegExp(`: ${counts.join(' +')} *$`);
    const ours = medians(3 * runs, { ours: () => run(CONN3X, same) })('ours');
    const theirs = medians(runs, { theirs: () => run([reference], same) })('theirs');
    const work = `The public Matrix repository, converged, in a container (${counts.join(' ')})`;
    return [faster(work, ours, 'Ansible', theirs)];
  } finally {
    await node.remove();
    await network.remove();
  }
}

async function mockDocker(node: Container): Promise<void> {
  for (const program of ['docker', 'dockerd']) {
    await node.exec(`install /dev/stdin /usr/bin/${program}`, readFileSync(join(ROOT, 'bench/mock-docker', program)));
  }
  await node.exec(`
    printf '[Service]\\nExecStart=/usr/bin/dockerd\\n' > /etc/systemd/system/docker.service
    systemctl start docker`);
}
