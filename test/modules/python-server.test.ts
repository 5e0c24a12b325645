import { existsSync, rmSync } from 'node:fs';
import { expect } from 'chai';
import { loadSettings } from '../../src/config/settings.js';
import { eventually, everyProcess, rejection } from '../support/hosts.js';
import { ModuleHost, type CallOptions } from '../support/module.js';
import { Project } from '../support/project.js';

const EVALUATE = `import os, signal, subprocess, sys, time
from ansible.module_utils import basic
module = basic.AnsibleModule({'code': {}, 'padding': {}}, supports_check_mode=True)
module.exit_json(got=eval(module.params['code']), parent=os.getppid(), runner=open('/proc/self/cmdline').read())
`;

const CORES = { "Debian's ansible-core": '/usr', 'ansible-core 2.20': `${process.env.CONN3X_TEST_ANSIBLE_220}/..` };

for (const [name, ansibleCore] of Object.entries(CORES)) {
  describe(`the Python that stays on a host [needs python3 and ${name}]`, function () {
    this.timeout(60_000);
    const project = new Project({
      'library/evaluate.py': EVALUATE,
      'library/other.py': EVALUATE,
      'site/.keep': '',
      'library/embeds.py': `${EVALUATE}\nunused = EmbedManager.embed('ansible.module_utils.kept', 'data.txt')`,
      'module_utils/kept/data.txt': 'embedded',
    });
    const settings = loadSettings({ flags: { ansibleCore }, env: {}, cwd: '/', warn: () => {} });
    const variables = { ansible_remote_tmp: project.path('tmp'), ansible_python_interpreter: '/usr/bin/python3' };
    const host = new ModuleHost();
    after(() => host.close());

    const call = (code: string, options: CallOptions = {}, module = 'evaluate', padding = '') =>
      host.call(module, { code, padding }, { folder: project.folder, settings, variables, ...options });
    const result = async (...args: Parameters<typeof call>) => (await call(...args)).result;
    const got = async (...args: Parameters<typeof call>) => {
      const { got, msg } = await result(...args);
      return got ?? msg;
    };

    it('serves every module with one round trip and one process, also in check mode', async () => {
      const first = await call('0');
      const newModule = await call('0', {}, 'other');
      const later = [await call('0'), await call('0', { checkMode: true }, 'other')];

      expect([first, newModule, ...later].map(({ roundTrips }) => roundTrips)).to.deep.equal([2, 2, 1, 1]);
      for (const { result } of [newModule, ...later]) expect(result.parent).to.equal(first.result.parent);
      expect(first.result.runner).to.match(/conn3x_runner\.py\0$/);
    });

    it('gives each module a clean process', async () => {
      await call('[setattr(basic, "left", 1), os.environ.update(LEFT="1"), os.umask(0o777), os.chdir("/usr")]');
      const traces = '[hasattr(basic, "left"), "LEFT" in os.environ, os.umask(0) == 0o777, os.getcwd() == "/usr"]';

      expect(await got(traces)).to.deep.equal([false, false, false, false]);
      expect(await got('[sys.stdin.read(), os.getsid(0) == os.getpid()]')).to.deep.equal(['', true]);
      expect(await got('subprocess.call(["sh", "-c", "kill -INT $$"])')).to.equal(-2);
      expect(await got(`os.path.exists("${await got('module.tmpdir')}")`)).to.equal(false);
    });

    it('ends a module as Python would: threads finish, files are written and temporary ones go', async () => {
      const late = `lambda: [time.sleep(0.1), open("${project.path('late.txt')}", "w").write("thread")]`;
      const name = await got(`[
        __import__("threading").Thread(target=${late}).start(),
        globals().setdefault("kept", open("${project.path('open.txt')}", "w")).write("unflushed"),
        globals().setdefault("temporary", __import__("tempfile").NamedTemporaryFile()).name][2]`);

      expect([project.read('late.txt'), project.read('open.txt'), existsSync(name)]).to.deep.equal([
        'thread',
        'unflushed',
        false,
      ]);
      expect(await result('sys.exit("gave up")')).to.include({ rc: 1, module_stderr: 'gave up\n' });
    });

    it("follows the task's environment, also where Python reads it only as it starts", async () => {
      const where = '[__import__("tempfile").gettempdir(), os.environ["TMPDIR"] in sys.path]';
      for (const folder of [project.path('site'), project.path('library')]) {
        expect(await got(where, { environment: { TMPDIR: folder, PYTHONPATH: folder } })).to.deep.equal([folder, true]);
      }
    });

    it('sees a library that was installed or upgraded since it started', async () => {
      const options = { environment: { PYTHONUSERBASE: project.path('user') } };
      const site = (await got('__import__("site").getusersitepackages()', options)).replace(project.folder, '');
      const version = () => got('__import__("late").VERSION', options);

      expect(await version()).to.include("No module named 'late'");
      project.write({ [`${site}/late.pth`]: project.path('late'), 'late/late.py': 'VERSION = 1' });
      expect(await version()).to.equal(1);
      project.write({ 'late/late.py': 'VERSION = 22' });
      expect(await version()).to.equal(22);
    });

    it('is replaced when it was killed or its files were removed, and runs no module twice', async () => {
      const count = `open("${project.path('count')}", "a").write("x")`;
      process.kill((await result(count)).parent, 'SIGKILL');
      await call(count);
      rmSync(project.path('tmp'), { recursive: true });
      await call(count);
      const killer = await result(`[${count}, os.kill(os.getppid(), 9), os._exit(0)]`);

      expect([project.read('count'), killer.rc, await got('1')]).to.deep.equal(['xxxx', 255, 1]);
    });

    it('reports a crash, and neither waits for a daemon nor hears it later', async () => {
      expect(await result('os.kill(os.getpid(), 9)')).to.include({ failed: true, rc: 137 });
      const gate = project.path('gate');
      await call(`subprocess.Popen("until [ -e ${gate} ]; do sleep 0.05; done; echo late", shell=True).pid`);
      const next = await call(`[open("${gate}", "w").close(), time.sleep(0.2)]`);

      expect([next.result.failed, next.warnings]).to.deep.equal([false, []]);
    });

    it('ends a module that times out', async () => {
      const timeout = new AbortController();
      const calling = call('subprocess.call(["sleep", "61.2345"])', { signal: timeout.signal });
      const isRunning = () => everyProcess().includes('sleep\x0061.2345');
      await eventually(isRunning);
      timeout.abort(new Error('timed out'));

      expect((await rejection(calling)).message).to.equal('timed out');
      await eventually(() => !isRunning());
    });

    it('gives way to a new Python for large arguments, and behind a program that closes its descriptors', async () => {
      project.write({ closing: 'exec /usr/bin/python3 "$@" 9>&-' });
      const interpreter = { ansible_python_interpreter: `/bin/sh ${project.path('closing')}` };
      const large = await result('len(module.params["padding"])', {}, 'evaluate', 'x'.repeat(200_000));
      const wrapped = await result('1', { variables: { ...variables, ...interpreter } });

      expect([large.got, wrapped.got]).to.deep.equal([200_000, 1]);
      for (const { runner } of [large, wrapped]) expect(runner).to.include('ansible.legacy.evaluate');
    });

    it('sends the files that a module embeds', async () => {
      const read = '__import__("pkgutil").get_data("ansible.module_utils.kept", "data.txt").decode()';

      expect(await got(read, {}, 'embeds')).to.equal('embedded');
    });

    it('ends with the run', async () => {
      const isRunning = () => everyProcess().includes(`${project.path('tmp')}/conn3x.`);
      await call('0');
      expect(isRunning()).to.equal(true);
      await host.close();
      await eventually(() => !isRunning());
    });
  });
}
