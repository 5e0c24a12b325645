import { expect } from 'chai';
import { start } from '../support/project.js';
import { linesFrom, LOCAL_SCENARIO, LocalRole } from './local-role.js';

const WEB = {
  'defaults/main.yml': '{family: Debian, tls: false, aliases: []}',
  'tasks/main.yml': `- include_tasks: '{{ family }}.yml'
- {name: Configure, template: {src: site.j2, dest: '{{ root }}/site'}, notify: Reload}
- {name: Get a certificate, debug: , when: tls}
`,
  'tasks/Debian.yml': '- debug:',
  'tasks/RedHat.yml': '- debug:\n- debug:',
  'handlers/main.yml': '- {name: Reload, debug: }',
  'templates/site.j2': [
    'name web',
    '{% if tls %}',
    'listen 443',
    '{% else %}',
    'listen 80',
    '{% endif %}',
    '{% for alias in aliases %}',
    'alias {{ alias }}',
    '{% endfor %}',
    '',
  ].join('\r\n'),
};

const SECOND_SCENARIO = {
  ...Object.fromEntries(Object.entries(LOCAL_SCENARIO).map(([name, text]) => [name.replace('default', 'tls'), text])),
  'molecule/tls/molecule.yml': `${LOCAL_SCENARIO['molecule/default/molecule.yml']}
ansible: {executor: {args: {ansible_playbook: ['-e', '{tls: true, family: RedHat, aliases: [www]}']}}}`,
};

describe('the coverage of conn3x-test', () => {
  it('names the tasks, files and template branches that never ran, and fails below --min-coverage', async () => {
    const { code, stdout } = await new LocalRole(WEB).test(['--min-coverage', '60']);

    expect(code).to.equal(1);
    expect(stdout).to.include('\nCOVERAGE: 50% ');
    expect(linesFrom('COVERAGE', stdout).slice(0, 6)).to.deep.equal([
      '  tasks 3/6, task files 2/3, handlers 1/1, template branches 1/3',
      '  never ran     Get a certificate (web/tasks/main.yml:3:3)',
      '  never ran     web/tasks/RedHat.yml (2 tasks)',
      '  never true    if tls (web/templates/site.j2:2:4)',
      '  never looped  for alias in aliases (web/templates/site.j2:7:4)',
      '',
    ]);
    expect(linesFrom('COVERAGE TOO LOW', stdout)).to.deep.equal(['  50% ran, and --min-coverage asks for 60%']);
  });

  it('is summed over scenarios', async () => {
    const { code, stdout } = await new LocalRole({ ...WEB, ...SECOND_SCENARIO }).test(['--all', '--min-coverage=100%']);

    expect(code, stdout).to.equal(0);
    expect(linesFrom('COVERAGE: 100%', stdout)[0]).to.equal(
      '  tasks 6/6, task files 3/3, handlers 1/1, template branches 3/3',
    );
  });

  it('is written as lcov', async () => {
    const role = new LocalRole(WEB);
    await role.test(['converge', '--coverage', 'out/lcov.info']);
    const record = role.read('out/lcov.info').split('TN:\n').at(-1);

    expect(record?.trim().split('\n').join(' ')).to.equal(
      `SF:${role.path('web/templates/site.j2')} BRDA:2,0,0,0 BRDA:2,0,1,1 BRDA:7,1,0,0 BRF:3 BRH:1 ` +
        'DA:2,1 DA:3,0 DA:5,1 DA:7,0 DA:8,0 LF:5 LH:2 end_of_record',
    );
  });

  it('is read by genhtml, which marks the branch that never ran [needs genhtml]', async () => {
    const role = new LocalRole(WEB);
    await role.test(['--coverage', 'lcov.info']);
    const command = ['genhtml', '--branch-coverage', `--prefix=${role.folder}`, '-o', 'html', 'lcov.info'];
    const { code, stderr } = await start(command, { cwd: role.folder }).done;

    expect({ code, stderr }).to.deep.equal({ code: 0, stderr: '' });
    expect(role.read('html/web/templates/site.j2.gcov.html'))
      .to.match(/ 0 : listen 443/)
      .and.match(/ 2 : listen 80/);
  });
});
