import { expect } from 'chai';
import { followsTheShellRules } from '../../host/shell-rules.js';
import { Hosts } from '../../support/hosts.js';
import { startDockerEngine } from '../../support/lab/docker.js';
import { type Container, LAB_USER, PODMAN_ENV, startContainer } from '../../support/lab/index.js';

describe('container connections', () => {
  const hosts = new Hosts();
  let container: Container;
  let docker: Awaited<ReturnType<typeof startDockerEngine>>;
  before(async () => {
    Object.assign(process.env, PODMAN_ENV);
    container = await startContainer({ init: ['sleep', 'infinity'] });
    docker = await startDockerEngine();
  });
  after(async () => {
    await hosts.close();
    docker?.stop();
    await container?.remove();
  });

  const through = (ansible_connection: string) => ({
    ansible_connection,
    ansible_host: container.name,
    ansible_docker_extra_args: `--host ${docker.env.DOCKER_HOST}`,
  });

  for (const name of ['podman', 'containers.podman.podman', 'docker', 'community.docker.docker']) {
    it(`reach a container as a given user with ${name}`, async () => {
      expect(await hosts.tell({ ...through(name), ansible_user: LAB_USER })).to.equal(LAB_USER);
    });
  }

  for (const name of ['podman', 'docker']) {
    it(`find a missing container unreachable with ${name}`, async () => {
      const told = await hosts.tell({ ...through(name), ansible_host: 'conn3x-absent' });
      expect(told).to.match(/^UnreachableError.*no such container/is);
    });
  }

  it('start in ansible_docker_working_dir', async () => {
    expect(await hosts.tell({ ...through('docker'), ansible_docker_working_dir: '/srv' }, ['pwd'])).to.equal('/srv');
  });

  it('name a client that is not installed', async () => {
    const told = await hosts.tell({ ...through('podman'), ansible_podman_executable: 'absent' });
    expect(told).to.equal('UnreachableError: the controller has no program "absent"');
  });

  describe('through docker give a shell that', () => {
    followsTheShellRules((options) => hosts.access(through('docker'), options));
  });
});
