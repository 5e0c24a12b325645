import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { startDockerEngine } from '../../support/lab/docker.js';
import { buildImages, output, PODMAN_ENV } from '../../support/lab/index.js';
import { ROOT, start, temporaryFolder } from '../../support/project.js';
import { TEST_COMMAND } from '../../support/role.js';
import { inLab, LabRole, stepsRun } from './lab-role.js';

const WEB = {
  'tasks/main.yml': String.raw`
- name: Write the configuration
  copy: {content: "port 80\n", dest: /etc/web.conf}
  notify: [Reload, Warm up]
- name: Edit a shared file
  lineinfile: {path: /etc/issue, line: web}
  notify: Reload
- name: "Stamp <it> & \x01 go"
  copy: {content: "at {{ now() }}\n", dest: /etc/stamp}
  when: restless is defined
  notify: Reload
- name: Write a secret
  copy: {content: "hunter2 {{ now() }}\n", dest: /etc/secret}
  when: restless is defined
  no_log: true
- name: Seed a file
  copy: {content: "seed\n", dest: /etc/seed, force: false}
  when: careless is defined
  notify: Reload
- name: Write in silence
  copy: {content: "quiet\n", dest: /etc/quiet}
  when: careless is defined
  changed_when: false
  notify: Reload
- meta: flush_handlers
- set_fact: {unit: ngnix}
`,
  'handlers/main.yml': `
- {name: Reload, command: 'true', notify: Announce}
- {name: Announce, debug: }
- {name: Warm up, command: 'true', when: false}
- {name: Restart, systemd: {name: '{{ unit }}', state: restarted}}
`,
  'tests/verify.yml': '- {hosts: all, gather_facts: false, tasks: [{command: systemctl is-active basic.target}]}',
};

// Python's parser refuses all that is not XML.
const LIST_FAILURES = `
import sys, xml.etree.ElementTree as tree
for case in tree.parse(sys.argv[1]).iter('testcase'):
    if case.find('failure') is not None: print(case.get('name'))`;

describe('conn3x-test', () => {
  let docker: Awaited<ReturnType<typeof startDockerEngine>>;
  before(async () => {
    await buildImages();
    docker = await startDockerEngine();
  });
  after(() => docker?.stop());

  for (const engine of ['podman', 'docker']) {
    it(`passes a sound role under systemd with ${engine}, and tells what came of each handler`, async () => {
      const role = new LabRole(WEB, docker.env);
      const { code, stdout, stderr } = await role.test([...inLab(engine), '--drift']);

      expect(code, stdout + stderr).to.equal(0);
      expect(stepsRun(stdout)).to.deep.equal([
        'syntax',
        'create',
        'converge',
        'idempotence',
        'verify',
        'drift',
        'destroy',
      ]);
      expect(stdout).to.include('altered /etc/web.conf on instance\naltered /etc/issue on instance\n');
      expect(stdout.slice(stdout.indexOf('HANDLER COVERAGE')).split('\n').slice(1)).to.deep.equal([
        '  ran                                web : Reload (web/handlers/main.yml:2:3)',
        '  ran                                web : Announce (web/handlers/main.yml:3:3)',
        '  notified, but skipped by its when  web : Warm up (web/handlers/main.yml:4:3)',
        '  never notified                     web : Restart (web/handlers/main.yml:5:3)',
        '  web/handlers/main.yml:5:3: the handler "web : Restart" is never notified',
        '',
        'web/default: passed',
        '',
      ]);
      expect(await role.containers()).to.deep.equal([]);
      expect(readdirSync(role.path('.cache/conn3x/test'))).to.deep.equal([]);
    });

    it(`ends with the restless tasks of a role with ${engine}, and puts them in the JUnit file`, async () => {
      const role = new LabRole(WEB, docker.env);
      const { code, stdout } = await role.test([...inLab(engine), '-e', 'restless=yes', '--junit', 'results.xml']);

      expect(code).to.equal(1);
      const ending = stdout.slice(stdout.indexOf('NOT IDEMPOTENT'));
      expect(ending).to.include('web : Stamp <it> & \\u0001 go (web/tasks/main.yml:8:3)');
      expect(ending).to.match(/^ {4}-at .*\n {4}\+at /m);
      expect(ending).to.include('would run on every run: web : Reload, web : Announce\n');
      expect(ending).to.match(/Write a secret.*\n.*\n {4}no diff: it is hidden by no_log\n$/);
      expect(await output(['python3', '-c', LIST_FAILURES, role.path('results.xml')])).to.equal(
        'web : Stamp <it> & \\u0001 go\nweb : Write a secret\n',
      );
      expect(stdout + role.read('results.xml')).not.to.include('hunter2');
      expect(await role.containers()).to.deep.equal([]);
    });
  }

  it('runs the playbooks in the tests folder of a role, and cleanup after a failure too', async () => {
    const play = (task: string) => `- {hosts: all, gather_facts: false, tasks: [${task}]}`;
    const role = new LabRole({
      'tasks/main.yml': '- {copy: {content: "{{ word }}", dest: /prepared/word}}',
      'tests/prepare.yml': play('{command: mkdir /prepared}'),
      'tests/converge.yml': play('{import_role: {name: web}, vars: {word: hello}}'),
      'tests/side_effect.yml': play('{command: mv /prepared/word /word}'),
      'tests/verify.yml': play('{name: Greet, command: grep goodbye /word}'),
      'tests/cleanup.yml': play('{command: grep hello /word}'),
    });
    const { code, stdout } = await role.test(inLab());

    expect(code).to.equal(1);
    expect(stepsRun(stdout).join(' ')).to.equal(
      'syntax create prepare converge idempotence side_effect verify cleanup destroy',
    );
    expect(stdout).to.match(/VERIFY FAILED \*+\n {2}Greet \(web\/tests\/verify\.yml:1:\d+\)\n/);
    expect(stdout.match(/failed=1/g)).to.have.length(1);
  });

  it('finds a misspelt unit in a handler that nothing notifies, with --exercise-handlers', async () => {
    const { code, stdout } = await new LabRole(WEB).test([...inLab(), '--exercise-handlers']);

    expect(code).to.equal(1);
    expect(stdout).to.match(/EXERCISE-HANDLERS FAILED \*+\n {2}web : Restart .*\n {4}on instance: .*ngnix.*\n$/);
  });

  it('ends with the journal of a unit that did not start', async () => {
    const role = new LabRole({
      'files/web.service': '[Service]\nType=oneshot\nExecStart=/bin/sh -c "echo port 80 is taken; sleep 0.2; exit 1"\n',
      'tasks/main.yml': `
- copy: {src: web.service, dest: /etc/systemd/system/}
- systemd: {name: web, state: started, daemon_reload: true}`,
    });
    const { code, stdout } = await role.test(inLab());

    expect(code).to.equal(1);
    expect(stdout.slice(stdout.indexOf('CONVERGE FAILED'))).to.match(
      /^ +journal of web\.service:\n(.*\n)* +port 80 is taken$/m,
    );
  });

  it('fails for each handler that did not run, with --require-handlers', async () => {
    const { code, stdout } = await new LabRole(WEB).test([...inLab(), '--require-handlers']);

    expect(code).to.equal(1);
    expect(stdout.slice(stdout.indexOf('HANDLERS THAT DID NOT RUN')).match(/web : [\w ]+\w/g)).to.deep.equal([
      'web : Warm up',
      'web : Restart',
    ]);
  });

  it('fails for a file that is not put back, and for a repair that notifies nothing, with --drift', async () => {
    const { code, stdout } = await new LabRole(WEB).test([...inLab(), '--drift', '-e', 'careless=yes']);

    expect(code).to.equal(1);
    expect(stdout.slice(stdout.indexOf('DRIFT NOT REPAIRED')).match(/\/etc.*/g)).to.deep.equal([
      '/etc/seed on instance was not put back',
      '/etc/quiet on instance was put back, but "Reload" did not run: the task reported no change',
    ]);
  });

  for (const name of readdirSync(join(ROOT, 'roles'))) {
    it(`passes roles/${name} with every check`, async () => {
      const checks = ['--require-handlers', '--exercise-handlers', '--drift'];
      const env = { ...process.env, ...PODMAN_ENV, XDG_CACHE_HOME: temporaryFolder() };
      const { code, stdout, stderr } = await start([...TEST_COMMAND, `roles/${name}`, ...inLab(), ...checks], { env })
        .done;

      expect({ code, stderr }, stdout).to.deep.equal({ code: 0, stderr: '' });
      expect(stepsRun(stdout)).to.include('verify');
    });
  }
});
