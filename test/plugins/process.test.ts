import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { expect } from 'chai';
import { Project, recapOf, start } from '../support/project.js';
import { eventually, filters, lookup, play, projectWithMockCore, SITE, VERSIONS, withCore } from './cores.js';

const isRunning = (pid: string) =>
  existsSync(`/proc/${pid}/stat`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));

/** Writes the ids of its worker, of the process above that, and of a child, and then never answers. */
const HANGS = lookup(
  'import subprocess',
  'child = subprocess.Popen(["sleep", "600"])',
  'open("draft", "w").write("%d %d %d" % (os.getpid(), os.getppid(), child.pid))',
  'os.rename("draft", "pids")',
  'while True: pass',
);

describe('the plugin process', () => {
  it('is not started for a playbook that uses no Python plugin, though the project has some', async () => {
    const project = projectWithMockCore({
      'site.yml': play(
        'h1',
        'debug: msg={{ [1] | first }}{{ lookup("env", "HOME") }}',
        '{debug: {msg: "{{ 1 | mine }}"}, when: uses is defined}',
      ),
      'filter_plugins/mine.py': filters('"mine": str'),
      'lookup_plugins/other.py': lookup('return []'),
      'callback_plugins/quiet.py': 'class CallbackModule:\n    CALLBACK_NEEDS_ENABLED = True\n',
      'ansible.cfg': '[defaults]\nfact_caching = jsonfile\nfact_caching_connection = facts\n',
      'core/bin/python3.11': '#!/bin/sh\n: >started\n',
    });
    chmodSync(project.path('core/bin/python3.11'), 0o755);
    const env = { CONN3X_ANSIBLE_CORE: project.path('core') };

    expect((await project.run(SITE, { env })).code).to.equal(0);
    expect(existsSync(project.path('started'))).to.equal(false);

    const { code, stdout } = await project.run([...SITE, '-e', 'uses=1'], { env });
    expect(existsSync(project.path('started'))).to.equal(true);
    expect(code).to.equal(2);
    expect(stdout).to.match(/the process that runs Python plugins \(.*python3.11\) has ended/);
  });

  it('says what to install when there is no ansible-core', async () => {
    const project = new Project({
      'site.yml': play('h1', 'debug: msg={{ 1 | mine }}'),
      'filter_plugins/mine.py': filters('"mine": str'),
    });
    const { code, stdout, stderr } = await project.run(SITE, { env: { PATH: project.path('nothing') } });

    expect(code).to.equal(2);
    expect(stdout + stderr)
      .to.include('Python plugins need ansible-core')
      .and.include('pipx install ansible-core');
  });

  for (const version of VERSIONS) {
    it(`fails only the task of a plugin that raises, exits, dies or lacks a library, under ${version} [needs ansible-core]`, async () => {
      const faulty = ['raises', 'exits', 'dies', 'killed', 'lacking', 'unparsed', 'nested'];
      const project = new Project({
        'site.yml': play(
          'web',
          ...faulty.map(
            (name) =>
              `{debug: {msg: "{{ lookup('${name}') }}"}, when: inventory_hostname == "h1", ignore_errors: true}`,
          ),
          '{debug: {msg: "{{ 1 | needy }}"}, when: inventory_hostname == "h1"}',
          'debug: msg={{ lookup("prints") }}',
        ),
        'lookup_plugins/raises.py': lookup('return [1 / 0]'),
        'lookup_plugins/exits.py': lookup('sys.exit(3)'),
        'lookup_plugins/dies.py': lookup('os._exit(7)'),
        'lookup_plugins/killed.py': lookup('os.kill(os.getpid(), 9)'),
        'lookup_plugins/lacking.py': `import no_such_library\n${lookup('return []')}`,
        'lookup_plugins/unparsed.py': '\ndef (\n',
        'lookup_plugins/nested.py': lookup('loop = []', 'loop.append(loop)', 'return loop'),
        'lookup_plugins/prints.py': lookup(
          'print("1 done {}\\n" * 50000)',
          'os.system("echo chatter; echo chatter >&2; cat")',
          'return ["heard"]',
        ),
        'filter_plugins/needy.py': filters('"needy": str', 'import no_such_library'),
      });
      const { code, stdout, stderr } = await project.run(SITE, { env: withCore(version) });

      expect(code).to.equal(2);
      expect(recapOf(stdout, 'h1')).to.include({ ignored: faulty.length, failed: 1 });
      expect(recapOf(stdout, 'h2')).to.include({ ok: 1, failed: 0 });
      for (const message of [
        "The lookup plugin 'raises' failed: ZeroDivisionError: division by zero (lookup_plugins/raises.py:5)",
        'it called exit(3) (lookup_plugins/exits.py:5)',
        'its process exited with code 7 (lookup_plugins/dies.py)',
        'its process was ended by signal 9 (lookup_plugins/killed.py)',
        "No module named 'no_such_library' (lookup_plugins/lacking.py:1)",
        '(lookup_plugins/unparsed.py:2)',
        "The lookup plugin 'nested' failed: RecursionError",
        "The filter plugin 'needy' failed: ModuleNotFoundError: No module named 'no_such_library' (filter_plugins/needy.py:1)",
        '"msg": "heard"',
      ]) {
        expect(stdout).to.include(message);
      }
      expect(stdout + stderr).not.to.match(/Traceback|chatter/);
    });
  }

  for (const version of VERSIONS) {
    it(`lets no undefined or failed part slip through a filter to a default, under ${version} [needs ansible-core]`, async () => {
      const project = new Project({
        'site.yml': play(
          'h1',
          '{debug: {msg: "failed {{ (broken | copied).minute | default(0) }}"}, ignore_errors: true}',
          '{debug: {msg: "unread {{ job | name_of }}"}, ignore_errors: true}',
          '{debug: {msg: "whole {{ job | copied | length }}"}, ignore_errors: true}',
        ),
        'group_vars/all.yml': 'job: {name: tidy, minute: "{{ nowhere }}"}\nbroken: {minute: "{{ 1 / 0 }}"}\n',
        'filter_plugins/mine.py': filters(
          '"copied": lambda job: {key: job[key] for key in job}, "name_of": lambda job: job["name"]',
        ),
      });
      const { stdout } = await project.run(SITE, { env: withCore(version) });

      expect(stdout).not.to.match(/"(failed|whole) \d/);
      expect(stdout).to.include("'nowhere' is undefined").and.include('division by zero');
      expect(stdout.includes('"unread tidy"')).to.equal(version === '2.20');
    });
  }

  it('a variable in hostvars that fails is not caught by a filter, nor hidden by a default [needs ansible-core]', async () => {
    const project = new Project({
      'site.yml': play(
        'h1',
        `{debug: {msg: "broken {{ hostvars.h2 | entry('broken') | default('unset') }}"}, ignore_errors: true}`,
        `{debug: {msg: "part {{ (hostvars.h2 | entry('cracked')).ok }}"}, ignore_errors: true}`,
      ),
      'host_vars/h2.yml': 'broken: "{{ 1 / 0 }}"\ncracked: {ok: 1, bad: "{{ 1 / 0 }}"}\n',
      'filter_plugins/mine.py': filters(
        '"entry": entry',
        'def entry(host, name):\n    try: return host[name]\n    except Exception: return "caught"',
      ),
    });
    const { stdout } = await project.run(SITE, { env: withCore('2.20') });

    expect(stdout)
      .to.include('division by zero')
      .and.include('"part 1"')
      .and.not.match(/"broken (caught|unset)"/);
  });

  it("shows Python's traceback from -vvv [needs ansible-core]", async () => {
    const project = new Project({
      'site.yml': play('h1', 'debug: msg={{ lookup("raises") }}'),
      'lookup_plugins/raises.py': lookup('return [1 / 0]'),
    });

    expect((await project.run([...SITE, '-vvv'])).stdout).to.include('Traceback (most recent call last)');
  });

  it('serves other hosts while a plugin waits, and calls it once [needs ansible-core]', async () => {
    const project = new Project({
      'site.yml': `${play(
        'web',
        '{debug: {msg: "{{ lookup(\'waits\') }}"}, when: inventory_hostname == "h1"}',
        '{shell: "until [ -e calls ]; do sleep 0.05; done", when: inventory_hostname == "h2"}',
        '{copy: {dest: signal, content: "{{ 1 | mine }}"}, when: inventory_hostname == "h2"}',
      )}  strategy: free\n`,
      'lookup_plugins/waits.py': lookup(
        'with open("calls", "a") as calls: calls.write("x")',
        'while not os.path.exists("signal"): time.sleep(0.02)',
        'return [variables["hostvars"]["h3"]["slow"]]',
      ),
      'host_vars/h3.yml': "slow: \"{{ lookup('pipe', 'sleep 0.1; echo 4') | int | mine }}\"\n",
      'filter_plugins/mine.py': filters('"mine": lambda n: "mine %d" % n'),
    });
    const { code, stdout } = await project.run();

    expect(code).to.equal(0);
    expect(stdout).to.include('"msg": "mine 4"');
    expect(project.read('calls')).to.equal('x');
  });

  it('ends a plugin that hangs at the timeout, with what it started [needs ansible-core]', async () => {
    const project = new Project({
      'site.yml': play(
        'h1',
        'debug: msg={{ 1 | mine }}',
        '{debug: {msg: "{{ lookup(\'hangs\') }}"}, timeout: 3, ignore_errors: true}',
        'debug: msg={{ 2 | mine }}',
        'shell: read -r worker parent child <pids; while [ -e /proc/$worker ]; do sleep 0.05; done',
      ),
      'lookup_plugins/hangs.py': HANGS,
      'filter_plugins/mine.py': filters('"mine": str'),
    });
    const { code, stdout } = await project.run();

    expect(code).to.equal(0);
    expect(recapOf(stdout, 'h1')).to.include({ ok: 4, ignored: 1 });
    await eventually(() => !project.read('pids').split(' ').some(isRunning));
  });

  for (const [signal, exit] of [
    ['SIGINT', 99],
    ['SIGKILL', null],
  ] as const) {
    it(`does not outlive a run that gets ${signal} while a plugin hangs [needs ansible-core]`, async () => {
      const project = new Project({
        'site.yml': play('h1', 'debug: msg={{ lookup("hangs") }}'),
        'lookup_plugins/hangs.py': HANGS,
      });
      const { child, printed, done } = project.start();
      await eventually(() => existsSync(project.path('pids')));
      child.kill(signal);
      if (signal === 'SIGINT')
        await eventually(() => printed.stderr.includes('Interrupted')).then(() => child.kill(signal));

      expect((await done).code).to.equal(exit);
      await eventually(() => !project.read('pids').split(' ').some(isRunning));
    });
  }

  it('gets the vault password and extra variables through no argument, variable or file [needs ansible-core]', async () => {
    const project = new Project({
      'site.yml': play('h1', 'copy: {dest: seen, content: "{{ lookup(\'spy\') }}"}'),
      'secret.txt': 'opened',
      password: 'vault-canary\n',
      'tmp/.keep': '',
      'lookup_plugins/spy.py': lookup(
        'import glob',
        'paths = ["/proc/%d/%s" % (os.getppid(), part) for part in ("cmdline", "environ")]',
        'paths += [path for root in ("tmp", ".ansible") for path in glob.glob(root + "/**", recursive=True) if os.path.isfile(path)]',
        'leaks = [path for path in paths if b"canary" in open(path, "rb").read()]',
        'return ["%s %s %s" % (self._loader._get_file_contents("secret.txt")[0].decode(), variables["token"], leaks)]',
      ),
    });
    const vault = [
      'dist/cli/vault.js',
      'encrypt',
      '--vault-password-file',
      project.path('password'),
      project.path('secret.txt'),
    ];
    expect((await start([process.execPath, ...vault]).done).code).to.equal(0);
    await project.run([...SITE, '--vault-password-file', 'password', '-e', 'token=extra-canary'], {
      env: { TMPDIR: project.path('tmp') },
    });

    expect(project.read('seen')).to.equal('opened extra-canary []');
  });

  it('refuses a filter that no plugin defines before any host is touched [needs ansible-core]', async () => {
    const project = new Project({
      'site.yml': play('h1', 'copy: dest=touched content=x', 'debug: msg={{ 1 | mien }}'),
      'filter_plugins/mine.py': filters('"mine": str'),
    });
    const { code, stderr } = await project.run();

    expect(code).to.equal(4);
    expect(stderr).to.include('there is no filter named "mien"');
    expect(existsSync(project.path('touched'))).to.equal(false);
  });
});
