import { expect } from 'chai';
import { startDockerEngine } from '../../support/lab/docker.js';
import { attempt, buildImages, exactImage, IMAGES, output, PODMAN_ENV } from '../../support/lab/index.js';
import { uniqueName } from '../../support/lab/network.js';
import { ModuleHost } from '../../support/module.js';
import { Project, recapOf, temporaryFolder } from '../../support/project.js';

const COMMAND = ['sh', '-c', 'trap exit TERM; sleep 600 & wait'];

for (const client of ['podman', 'docker']) {
  describe(`${client}_container`, () => {
    const host = new ModuleHost();
    const names: string[] = [];
    let docker: Awaited<ReturnType<typeof startDockerEngine>>;
    let environment: Record<string, string>;
    before(async () => {
      await buildImages();
      docker = await startDockerEngine();
      environment = { ...PODMAN_ENV, ...docker.env };
    });
    after(async () => {
      await host.close();
      docker?.stop();
      await attempt(['podman', 'rm', '--force', '--ignore', '--time=0', ...names]);
    });

    const newName = () => names[names.push(uniqueName()) - 1];
    const usual = () => ({ name: newName(), image: exactImage(IMAGES.debian), command: COMMAND });
    async function call(args: Record<string, unknown>, options = {}) {
      const report = await host.call(`${client}_container`, args, { environment, wantsDiff: true, ...options });
      expect(report.result.msg).to.equal(undefined);
      return report;
    }

    it('takes one container through its states, and reads a converged one in one round trip', async () => {
      const env = { PLAIN: ' a "b" #c=$d', LINES: 'one\ntwo', PATH: '/bin' };
      const args = { ...usual(), network_mode: 'none', env };
      const predicted = await call(args, { checkMode: true });
      const [started, again] = [await call(args), await call(args)];
      const seen = await output(['podman', 'exec', args.name, 'printenv', ...Object.keys(env)]);
      const later = [];
      for (const state of ['stopped', 'stopped', 'started', 'absent', 'absent'])
        later.push((await call({ name: args.name, state })).result);

      expect([predicted, started, again].map(({ result }) => result.changed)).to.deep.equal([true, true, false]);
      expect(again.roundTrips).to.equal(1);
      expect(seen).to.equal(`${Object.values(env).join('\n')}\n`);
      const { Id } = started.result.container;
      expect(later.map(({ changed, container }) => [changed, container?.Id, container?.State?.Running])).to.deep.equal([
        [true, Id, false],
        [false, Id, false],
        [true, Id, true],
        [true, undefined, undefined],
        [false, undefined, undefined],
      ]);
    });

    // These containers never start, so no port is opened and no bridge is made.
    it('recreates a container for each setting that differs, and for no other reason', async () => {
      const folder = temporaryFolder();
      const args = {
        ...usual(),
        state: 'present',
        env: { A: '1' },
        labels: { tier: 'web, blue' },
        ports: ['127.0.0.1:18080:80', '18090-18091:90-91/udp', 443],
        volumes: [`${folder}/:/data:ro`],
        restart_policy: 'always',
        network_mode: 'bridge',
      };
      const { Id } = (await call(args)).result.container;
      const differing = async (change: object) => {
        const { diffs } = await call({ ...args, ...change }, { checkMode: true });
        return diffs
          .flatMap(({ after }) => [...(after as Map<string, unknown>).keys()].filter((key) => key !== 'state'))
          .join();
      };

      expect(await differing({ ports: args.ports.toReversed() })).to.equal('');
      for (const [setting, value] of Object.entries({
        image: exactImage(IMAGES.python),
        command: 'sleep 5',
        env: { A: '2' },
        labels: { tier: 'db' },
        ports: ['18080:80'],
        volumes: [`${folder}:/data`],
        restart_policy: 'no',
      })) {
        expect(await differing({ [setting]: value })).to.equal(setting);
      }
      expect(await differing({ network_mode: 'none' })).to.match(/^network/);
      const removed = await differing({ env: undefined, labels: undefined, ports: undefined, volumes: undefined });
      expect(removed).to.equal(client === 'podman' ? 'env,labels,ports,volumes' : '');
      expect((await call(args)).result)
        .to.include({ changed: false })
        .and.nested.include({ 'container.Id': Id });
      expect((await call({ ...args, env: { A: '2' } })).result.container.Id).not.to.equal(Id);
    });

    it(`leaves a running container that need only be present ${client === 'podman' ? 'up' : 'down'} when it recreates it, as Ansible does`, async () => {
      const args = { ...usual(), network_mode: 'none' };
      await call(args);
      const { result } = await call({ ...args, state: 'present', env: { A: '1' } });

      expect(result).to.nested.include({ changed: true, 'container.State.Running': client === 'podman' });
    });

    if (client === 'docker') {
      it('joins a further network without a new container', async () => {
        const [first, second] = [uniqueName(), uniqueName()];
        for (const name of [first, second]) await output(['podman', 'network', 'create', '--internal', name]);
        try {
          const args = { ...usual(), state: 'present', networks: [{ name: first }] };
          const results = [(await call(args)).result];
          for (const aliases of [['db'], ['db'], ['store']]) {
            results.push((await call({ ...args, networks: [{ name: first }, { name: second, aliases }] })).result);
          }

          expect(results.map(({ changed }) => changed)).to.deep.equal([true, true, false, true]);
          expect(results[3].container.Id).to.equal(results[0].container.Id);
          expect(results[3].container.NetworkSettings.Networks[second].Aliases).to.include('store');
        } finally {
          await attempt(['podman', 'network', 'rm', '--force', first, second]);
        }
      });

      it('keeps the container, and fails, where the engine cannot update a restart policy', async () => {
        const args = { ...usual(), state: 'present', network_mode: 'none', restart_policy: 'no' };
        const { Id } = (await call(args)).result.container;
        const { result } = await host.call('docker_container', { ...args, restart_policy: 'always' }, { environment });

        expect(result.msg).to.match(/^updating .* failed/);
        expect((await call(args)).result.container.Id).to.equal(Id);
      });
    }

    it('keeps the old container when the new settings cannot be read', async () => {
      const args = { ...usual(), state: 'present', network_mode: 'none' };
      const { Id } = (await call(args)).result.container;
      const { result } = await host.call(`${client}_container`, { ...args, ports: ['80:http'] }, { environment });

      expect(result.msg).to.include('"80:http" is not a port');
      expect((await call(args)).result.container.Id).to.equal(Id);
    });

    // The native modules lack `working_dir`.
    for (const [how, more] of Object.entries({ natively: {}, 'through the bridge': { working_dir: '/srv' } }))
      it(`gives a container a new id as a fired subscriber, and leaves it alone unfired, ${how}`, async () => {
        const args = { ...usual(), network_mode: 'none', ...more };
        const tasks = [
          { name: 'Configure', copy: { content: '{{ release }}', dest: '{{ playbook_dir }}/app.conf' } },
          { name: 'Run', [`${client}_container`]: args, subscribe: 'Configure' },
        ];
        const project = new Project({
          'site.yml': JSON.stringify([
            { hosts: 'h1', gather_facts: false, vars: { ansible_python_interpreter: '/usr/bin/python3' }, tasks },
          ]),
        });
        const runs = [];
        for (const release of [1, 1, 2]) {
          const { stdout } = await project.run(['-i', 'inventory', 'site.yml', '-e', `release=${release}`], {
            env: environment,
          });
          const [id, running] = (
            await output(['podman', 'inspect', '--format={{.Id}} {{.State.Running}}', args.name])
          ).split(/\s/);
          runs.push({ id, running, changed: recapOf(stdout, 'h1').changed });
        }

        expect(runs.map(({ id, ...rest }) => ({ isFirst: id === runs[0].id, ...rest }))).to.deep.equal([
          { isFirst: true, running: 'true', changed: 2 },
          { isFirst: true, running: 'true', changed: 0 },
          { isFirst: false, running: 'true', changed: 2 },
        ]);
      });
  });
}
