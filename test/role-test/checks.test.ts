import { expect } from 'chai';
import { RoleProject } from '../support/role.js';
import { linesFrom, LocalRole } from './local-role.js';

/** The problems that `conn3x-test syntax` finds, on a machine with no container engine. */
async function problemsOf(files: Record<string, string>) {
  const role = new RoleProject(files);
  const { code, stdout, stderr } = await role.test(['syntax'], { env: { PATH: role.folder } });
  const problems = code === 0 ? [] : linesFrom('SYNTAX FAILED', stdout).filter((line) => /^ {2}\S/.test(line));
  return { code, stderr, problems: problems.map((line) => line.trim()) };
}

describe('the syntax step of conn3x-test', () => {
  it('finds faults behind a false condition, and in a file that only a templated include reaches', async () => {
    const { code, problems } = await problemsOf({
      'tasks/main.yml': `
- {service: {name: web, state: restartd}, when: false}
- {template: {src: site.cnf.j2, dest: /etc/site}, when: false}
- {include_tasks: gone.yml, when: false}
- include_tasks: '{{ family }}.yml'`,
      'tasks/RedHat.yml': `
- {debug: {msg: '{{ a | }}'}, when: b ==}
- {copy: src=gone dest=/etc/gone, tags: }`,
      'tasks/Suse.yml': '- [',
      'templates/site.conf.j2': 'a\n{% if b %}\n',
    });

    expect(code).to.equal(1);
    expect(problems.map((problem) => /\(web\/(\S+):\d+\)$/.exec(problem)?.[1])).to.have.members([
      'tasks/main.yml:2',
      'tasks/main.yml:3',
      'tasks/main.yml:4',
      'tasks/Suse.yml:1',
      'templates/site.conf.j2:2',
      'tasks/RedHat.yml:2',
      'tasks/RedHat.yml:2',
      'tasks/RedHat.yml:3',
      'tasks/RedHat.yml:3',
    ]);
    expect(problems.join('\n')).to.match(
      /^service: state must be one of: .*, got: restartd \(web\/tasks\/main\.yml:2:32\)$/m,
    );
  });

  it("only warns of a missing file that the role's README asks its users for", async () => {
    const { code, stderr } = await problemsOf({
      'tasks/main.yml': '- {copy: {src: licence.key, dest: /etc/}, when: is_licensed}',
      'README.md': 'Put `licence.key` beside your playbook.',
    });

    expect(code).to.equal(0);
    expect(stderr).to.match(/^\[WARNING\]: web\/tasks\/main\.yml:1:16: Could not find or access 'licence\.key'/);
  });

  it('passes what is only known in a run', async () => {
    const outcome = await problemsOf({
      'tasks/main.yml': `
- template: {src: odd.j2, dest: /etc/odd, variable_start_string: '[[', variable_end_string: ']]'}
- template: {src: '{{ name }}.j2', dest: /etc/named}
- copy: {src: on/the/host, dest: /etc/copy, remote_src: true}
- copy: {src: /made/by/prepare, dest: /etc/copy}
- copy: {src: of-the-test, dest: /etc/copy}
- service: {name: web, state: '{{ state }}', enabled: yes}
- include_tasks: '{{ extra }}.yml'`,
      'tasks/extra.yml': '- include_role: {name: optional}',
      'templates/odd.j2': '{{ .Go.Template }} [[ name ]]',
      'templates/README': '{{ is how a value starts',
      'tests/converge.yml': '- {hosts: all, roles: [web]}',
      'tests/files/of-the-test': '',
    });

    expect(outcome).to.deep.equal({ code: 0, stderr: '', problems: [] });
  });
});

describe('conn3x-test --ansible-version', () => {
  it('fails a list as a condition under the versions that refuse it', async () => {
    const role = new LocalRole({ 'tasks/main.yml': '- {debug: , when: users, vars: {users: [ann]}}' });
    const { code, stdout } = await role.test(['--ansible-version', '2.16', '--ansible-version', '2.20']);

    expect(code).to.equal(1);
    expect(stdout.match(/^web\/default .*/gm)).to.deep.equal([
      'web/default (ansible-core 2.16): passed',
      'web/default (ansible-core 2.20): FAILED at converge',
    ]);
  });
});

describe('conn3x-test --interrupt', () => {
  const tasks = (guard: string) => ({
    'tasks/main.yml': `
- {stat: {path: '{{ root }}/app'}, register: app}
- {name: Install, copy: {content: a, dest: '{{ root }}/app'}, notify: Migrate, when: ${guard}}
- {name: Configure, copy: {content: a, dest: '{{ root }}/conf'}, notify: Restart}`,
    'handlers/main.yml': '- {name: Migrate, debug: }\n- {name: Restart, debug: }',
  });

  it('passes a role whose handlers all run in the retry', async () => {
    const { code, stdout } = await new LocalRole(tasks('true')).test(['--interrupt']);

    expect(code, stdout).to.equal(0);
    expect(stdout.match(/and retried: every handler ran/g)).to.have.length(2);
  });

  it('reports a handler whose task the retry skips', async () => {
    const role = new LocalRole(tasks('not app.stat.exists'));
    const { code, stdout } = await role.test(['--interrupt']);

    expect(code).to.equal(1);
    expect(linesFrom('NOT SAFE TO INTERRUPT', stdout)).to.deep.equal([
      '  web : Migrate (web/handlers/main.yml:1:3)',
      '    did not run on one after a failure that followed "web : Install" (web/tasks/main.yml:3:3)',
      '    did not run on one after a failure that followed "web : Configure" (web/tasks/main.yml:4:3)',
    ]);
    expect(role.workFolders()).to.deep.equal([]);
  });
});
