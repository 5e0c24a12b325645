import { expect } from 'chai';
import { parseCommandLine } from '../../src/cli/flags/parse.js';
import { PLAYBOOK_COMMAND } from '../../src/cli/playbook-flags.js';
import { settingsOf } from '../../src/cli/playbook-settings.js';
import { repeatCommand } from '../../src/cli/repeat-command.js';
import { handlersRun, Project } from '../support/project.js';

// The flags in `ansible-playbook --help` of ansible-core 2.20.
const SWITCHES = `-h --help --version -v --verbose --force-handlers -b --become -K --ask-become-pass -k --ask-pass -C --check
  -D --diff --list-hosts --flush-cache -J --ask-vault-password --ask-vault-pass --syntax-check --list-tasks --list-tags --step`;
const WITH_VALUE = `--private-key --key-file -u --user -c --connection -T --timeout --ssh-common-args --sftp-extra-args
  --scp-extra-args --ssh-extra-args --connection-password-file --conn-pass-file --become-method --become-user
  --become-password-file --become-pass-file -t --tags --skip-tags -i --inventory --inventory-file -l --limit -e --extra-vars
  --vault-id --vault-password-file --vault-pass-file -f --forks -M --module-path --start-at-task`;

const parse = (words: string) => parseCommandLine(PLAYBOOK_COMMAND, words.split(' '));
const settings = (words: string) => settingsOf(parse(words), () => {});
const run = (project: Project, flags: string, input = '') =>
  project.run(['-i', 'inventory', 'site.yml', ...flags.split(' ').filter(Boolean)], { input });
const tasksRun = (stdout: string) => [...stdout.matchAll(/^TASK \[(.*)\]/gm)].map(([, name]) => name);

describe('the command line', () => {
  it("knows every flag of ansible-playbook's", () => {
    const lines = [...SWITCHES.split(/\s+/), ...WITH_VALUE.split(/\s+/).map((flag) => `${flag} 1`)];
    for (const words of lines) {
      const { given, operands } = parse(`${words} site.yml`);
      expect([given.length, operands], words).to.deep.equal([1, ['site.yml']]);
    }
  });

  it('takes joined short flags and the start of a long one, as Ansible does', () => {
    expect(settings('-bvvf7 --become-u=app --skip a,b site.yml')).to.deep.include({
      become: true,
      verbosity: 2,
      forks: 7,
      becomeUser: 'app',
      tagsSkip: ['a', 'b'],
    });
  });

  for (const [words, message] of [
    ['--chekc', /--chekc/],
    ['--scp-extra-args=-l', /--scp-extra-args is not supported/],
    ['--sftp-extra-args=-l', /--sftp-extra-args is not supported/],
    ['-f 0', /--forks must be a whole number, 1 or more/],
    ['-K --become-password-file f', /--ask-become-pass cannot be used with --become-password-file/],
  ] as const) {
    it(`refuses ${words} by name`, () => expect(() => settings(words)).to.throw(message));
  }

  it('repeats a command without its limit and the values of -e', () => {
    const line = parse('-i inv -l web -t a -e key=secret -e @vars.yml -K site.yml');
    expect(repeatCommand(line, ['run']).join(' ')).to.equal('run -i inv -t a -e key=FILL_IN -e @vars.yml -K site.yml');
  });

  describe('--step', () => {
    const site = (strategy: string) => `
- hosts: h1
  gather_facts: false
  strategy: ${strategy}
  tasks:
    - {name: one, debug: , changed_when: true, notify: restart}
    - {name: two, debug: }
    - meta: flush_handlers
    - {name: three, debug: }
    - {name: four, debug: }
  handlers: [{name: restart, debug: }]
`;
    it('asks about each task and handler until it is told to continue', async () => {
      const { code, stdout, stderr } = await run(new Project({ 'site.yml': site('linear') }), '--step', 'y\nn\ny\nc\n');
      const asked = [...stderr.matchAll(/Perform task: (.*?) \(N\)o/g)].map(([, task]) => task);
      expect(asked).to.deep.equal(['TASK: one', 'TASK: two', 'HANDLER: restart', 'TASK: three']);
      expect([code, tasksRun(stdout), handlersRun(stdout)]).to.deep.equal([
        0,
        ['one', 'meta', 'three', 'four'],
        ['restart'],
      ]);
    });

    it('reports a handler that was declined', async () => {
      const { stdout } = await run(new Project({ 'site.yml': site('linear') }), '--step', `y\n${'n\n'.repeat(9)}`);
      expect(stdout).to.match(/^HANDLERS NOTIFIED AND NOT RUN \*+\n {2}restart$/m);
    });

    for (const strategy of ['linear', 'free']) {
      it(`ends the run when the input ends, under ${strategy}`, async () => {
        const { code, stdout, stderr } = await run(new Project({ 'site.yml': site(strategy) }), '--step', 'y\n');
        expect([code, tasksRun(stdout)]).to.deep.equal([1, ['one']]);
        expect(stderr).to.include('--step got no answer about "two"');
      });
    }
  });

  it('without a terminal, vars_prompt gives what ansible-core 2.20 gives, and -e wins', async () => {
    const site = `
- hosts: h1
  gather_facts: false
  vars_prompt:
    - {name: a}
    - {name: b, default: 5}
    - {name: c, default: "{{ '{{' }} 1 }}", unsafe: true}
    - {name: d, default: unused}
  tasks: [debug: {msg: "{{ [a, b, c, d] | string }}"}]
`;
    const { stdout, stderr } = await run(new Project({ 'site.yml': site }), '-e d=given');
    expect(stdout).to.include(`['None', '5', '{{ 1 }}', 'given']`);
    expect(stderr).to.equal('[WARNING]: Not prompting as we are not in interactive mode\n');
  });

  it('--check-compat lists what is missing, with its place, and runs nothing', async () => {
    const tasks = `    - ping:\n    - {absent_module: , when: false}\n    - debug: {msg: "{{ 1 | absent_filter }}"}\n`;
    const { code, stdout } = await run(
      new Project({ 'site.yml': `- hosts: h1\n  tasks:\n${tasks}` }),
      '--check-compat',
    );
    expect(stdout).to.match(
      /^Missing:\n +filter absent_filter.*\n +site\.yml:5:\d+\n +module absent_module.*\n +site\.yml:4:8/m,
    );
    expect([code, tasksRun(stdout)]).to.deep.equal([4, []]);
  });
});
