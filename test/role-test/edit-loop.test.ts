import { expect } from 'chai';
import { eventually } from '../support/hosts.js';
import { linesFrom, LocalRole, log, play } from './local-role.js';

const CONFIGURE = `{name: Configure, copy: {content: a, dest: '{{ root }}/conf'}, notify: Restart`;
const restart = (command: string) => ({ 'handlers/main.yml': `- {name: Restart, command: '${command}'}` });

describe('the edit loop of conn3x-test', () => {
  for (const [name, tasks] of Object.entries({
    'runs again': `- ${CONFIGURE}}`,
    'is then skipped': `- {stat: {path: '{{ root }}/conf'}, register: conf}\n- ${CONFIGURE}, when: not conf.stat.exists}`,
  })) {
    it(`stays red until a broken handler is mended, where its task ${name}`, async () => {
      const role = new LocalRole({ 'tasks/main.yml': tasks, ...restart('false') });
      const codes = [(await role.test(['converge'])).code, (await role.test(['converge'])).code];
      role.write({ 'web/handlers/main.yml': `- {name: Restart, shell: echo restarted >> ${role.path('log')}}` });
      codes.push((await role.test(['converge'])).code, (await role.test(['converge'])).code);

      expect([codes, role.logged()]).to.deep.equal([[1, 1, 0, 0], 'create restarted']);
    });
  }

  it('chooses tasks of the converge playbook only, and passes other flags to every playbook', async () => {
    const role = new LocalRole({
      'tasks/main.yml': `[{block: [${log('first')}], tags: one}, {block: [${log('second')}], tags: two}]`,
      'molecule/default/prepare.yml': play(`[${log('{{ word }}')}]`),
    });
    await role.test(['converge', '--tags', 'one', '--', '-e', 'word=prepared']);
    await role.test(['converge', '--', '--skip-tags=one']);
    await role.test(['converge', '--check']);

    expect(role.logged()).to.equal('create prepared first second');
  });

  it('leaves out the dependency step with --skip', async () => {
    const role = new LocalRole({
      'tasks/main.yml': '',
      'molecule/default/molecule.yml': 'driver: {name: default}\ndependency: {name: shell, command: exit 3}',
    });
    const [whole, skipped] = [await role.test(['syntax']), await role.test(['syntax', '--skip', 'dependency'])];

    expect([whole.code, skipped.code]).to.deep.equal([1, 0]);
  });

  it('converges again after each save with --watch, past one that does not load', async () => {
    const role = new LocalRole({ 'tasks/main.yml': `[${log('first')}]` });
    const watch = role.startTest(['--watch']);
    const waits = (count: number) =>
      eventually(() => watch.printed.stdout.split('Waiting for a change').length > count, 60);
    await waits(1);
    role.write({ 'web/tasks/main.yml': '[broken' });
    await waits(2);
    role.write({ 'web/tasks/main.yml': `[${log('second')}]` });
    await waits(3);
    watch.child.kill('SIGINT');
    const { code, stderr } = await watch.done;

    expect([code, role.logged()]).to.deep.equal([99, 'create first second']);
    expect(stderr).to.match(/^\[ERROR\]: web\/tasks\/main\.yml:1:\d+: /);
  });
});

describe('a failure under conn3x-test', () => {
  const endingOf = async (files: Record<string, string>, ...flags: string[]) =>
    linesFrom('CONVERGE FAILED', (await new LocalRole(files).test(['converge', ...flags])).stdout);

  it("names the template's line", async () => {
    const ending = await endingOf({
      'tasks/main.yml': `- {name: Render, template: {src: a.j2, dest: '{{ root }}/a'}}`,
      'templates/a.j2': 'first\nport {{ prot }}\n',
    });

    expect(ending[0]).to.equal('  web : Render (web/tasks/main.yml:1:3)');
    expect(ending[1]).to.match(/^ {4}on one: web\/templates\/a\.j2:2:9: .*'prot' is undefined/);
    expect(ending[2]).to.match(/^ +2 \| port \{\{ prot \}\}$/);
  });

  it("shows a command's output with its line breaks", async () => {
    const ending = await endingOf({ 'tasks/main.yml': '- shell: echo one >&2; echo two >&2; exit 3' });
    expect(ending.slice(2).map((line) => line.trim())).to.deep.equal(['exit code: 3', 'stderr:', 'one', 'two']);
  });

  it('shows the values of an assert', async () => {
    const ending = await endingOf({ 'tasks/main.yml': '- {assert: {that: port == 80}, vars: {port: 8181}}' });
    expect(ending.join('\n')).to.include('port == 80').and.include('8181');
  });

  it('gives the reason that no_log hides only with --show-secrets', async () => {
    const files = { 'tasks/main.yml': '- {fail: {msg: wrong password}, no_log: true}' };

    expect((await endingOf(files))[1]).to.equal('    on one: the reason is hidden by no_log; --show-secrets shows it');
    expect((await endingOf(files, '--show-secrets'))[1]).to.equal('    on one: wrong password');
  });

  it("names the author's file in a collection", async () => {
    const role = new LocalRole({
      'galaxy.yml': '{namespace: acme, name: tools}',
      'roles/site/tasks/main.yml': '- fail:',
      'molecule/default/converge.yml': '- {hosts: all, gather_facts: false, roles: [acme.tools.site]}',
    });
    const { stdout } = await role.test([]);

    expect(linesFrom('CONVERGE FAILED', stdout)[0]).to.equal(
      '  acme.tools.site : fail (web/roles/site/tasks/main.yml:1:3)',
    );
    expect(stdout).not.to.include('ansible_collections');
  });
});
