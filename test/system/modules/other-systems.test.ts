import { readdirSync, realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from 'chai';
import { IMAGES, PODMAN_ENV } from '../../support/lab/index.js';
import { ManagedContainer } from '../../support/lab/managed.js';
import { Project, ROOT } from '../../support/project.js';

const CASES = join(ROOT, 'test/conformance');
const NODE = realpathSync(process.execPath);

// The cases name paths of the controller and of the host alike, so the controller runs inside the container.
const CONTROLLER = [NODE, ROOT, realpathSync(join(ROOT, 'node_modules'))].map((path) => `--volume=${path}:${path}:ro`);
const SET_UP = `echo nameserver 192.0.2.53 >/etc/resolv.conf; echo 127.0.1.1 web1.app.test web1 >/etc/hosts
  mkdir -p /etc/ansible/facts.d; echo '{"rack": 7}' >/etc/ansible/facts.d/site.fact`;

/** Each system's own facts are those that ansible-core 2.20.3 gathers from its release files. */
const SYSTEMS = {
  'Ubuntu 26.04': { image: IMAGES.ubuntu, facts: ['Ubuntu', '26.04', 'resolute', 'Debian', 'apt'] },
  'RHEL 9': { image: IMAGES.rhel, facts: ['Rocky', '9.4', 'Blue Onyx', 'RedHat', 'dnf'] },
  Alpine: { image: IMAGES.busybox, facts: ['Alpine', '3.20.3', 'NA', 'Alpine', 'apt'] },
};
const OWN_FACTS = ['distribution', 'distribution_version', 'distribution_release', 'os_family', 'pkg_mgr'];
const NOT_COMPARED =
  /distribution|os_family|pkg_mgr|lsb|python|date_time|uptime|loadavg|mem(free|ory)|swapfree|mounts|_env|ssh_host|machine_id/;

function containerOf(image: string) {
  return new ManagedContainer(
    { image, init: ['sleep', 'infinity'], podmanOptions: ['--hostname=web1', ...CONTROLLER] },
    SET_UP,
  );
}

const comparable = (facts: object) =>
  Object.fromEntries(Object.entries(facts).filter(([name]) => !NOT_COMPARED.test(name)));

describe('on other systems', () => {
  const debian = containerOf(IMAGES.debian);

  for (const [name, { image, facts: own }] of Object.entries(SYSTEMS)) {
    describe(`a host like ${name}`, () => {
      const node = containerOf(image);

      it('passes the conformance cases of modules', async function () {
        this.timeout(15 * 60_000);
        const tool = `${NODE} ${ROOT}dist/cli/playbook.js`;
        const printed = await node.exec(`${NODE} ${CASES}/run --tool '${tool}' ${CASES}/modules || :`);
        expect(printed).to.equal(`${readdirSync(join(CASES, 'modules')).length} passed, 0 failed`);
      });

      it('has its own release, and all other facts as Debian has them', async () => {
        const [{ ansible_facts: facts, warnings }, usual] = [
          await node.succeed('setup'),
          await debian.succeed('setup'),
        ];
        expect(warnings).to.equal(undefined);
        expect(OWN_FACTS.map((fact) => facts[`ansible_${fact}`])).to.deep.equal(own);
        expect(comparable(facts)).to.deep.equal(comparable(usual.ansible_facts));
        expect(facts).to.deep.include({
          ansible_dns: { nameservers: ['192.0.2.53'] },
          ansible_fqdn: 'web1.app.test',
          ansible_local: { site: { rack: 7 } },
        });
        expect(Number(facts.ansible_date_time.epoch)).to.be.closeTo(Date.now() / 1000, 600);
      });
    });
  }
});

describe('packages on a host like RHEL', () => {
  const node = new ManagedContainer({ image: IMAGES.rhel, init: ['sleep', 'infinity'] });

  it('dnf installs, keeps, upgrades and removes a package, also through package', async () => {
    const name = 'lab-greeter';
    const steps = [
      { dnf: { name: `${name}-1.0` }, check_mode: true },
      { dnf: { name: `${name}-1.0` } },
      { package: { name, state: 'present' } },
      { package: { name, state: 'latest' } },
      { dnf: { name, state: 'absent' } },
      { package: { name, state: 'absent' } },
    ];
    const report = `{{ step.changed }} {{ ansible_facts.packages['${name}'][0].version | default('none') }}`;
    const tasks = steps.flatMap((step) => [
      { ...step, register: 'step' },
      { package_facts: {} },
      { debug: { msg: report } },
    ]);
    // package_facts takes a host with no package at all for one without rpm.
    await node.exec(`cd /tmp; printf '%s\\n' 'Name: base' 'Version: 1' 'Release: 1' 'Summary: base' 'License: MIT' %description %files >base.spec
      rpmbuild -bb --nodeps -D '_topdir /tmp/rpm' base.spec >/dev/null 2>&1; rpm -i --nodeps /tmp/rpm/RPMS/*/*.rpm 2>/dev/null`);
    const project = new Project({
      inventory: `rocky ansible_connection=podman ansible_host=${await node.exec('uname -n')}`,
      'site.yml': JSON.stringify([{ hosts: 'all', tasks }]),
    });
    const reference = process.env.CONN3X_TEST_ANSIBLE_220;
    expect(reference, 'CONN3X_TEST_ANSIBLE_220').to.be.a('string');

    const { code, stdout, stderr } = await project.run(undefined, {
      env: { ...PODMAN_ENV, PATH: `${reference}${delimiter}${process.env.PATH}` },
    });

    expect(code, stdout + stderr).to.equal(0);
    expect(stdout.match(/(?<="msg": ").*(?=")/g)).to.deep.equal([
      'True none',
      'True 1.0',
      'False 1.0',
      'True 2.0',
      'True none',
      'False none',
    ]);
  });

  it('the Python of RHEL 8, which is on no PATH, is found', async () => {
    await node.exec('mkdir -p /usr/libexec; cp /usr/bin/python3 /usr/libexec/platform-python; rm /usr/bin/python3*');
    const { ansible_python } = (await node.succeed('setup', { gather_subset: 'min' })).ansible_facts;
    expect(ansible_python.executable).to.equal('/usr/libexec/platform-python');
  });
});
