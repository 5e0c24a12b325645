import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { expect } from 'chai';
import { ModuleHost, type CallOptions } from '../support/module.js';
import { Project } from '../support/project.js';

describe('a module that needs no ansible-core', () => {
  const project = new Project({
    'library/as_json':
      '#!/bin/sh\n# WANT_JSON\ncat "$1" >/dev/null; printf \'{"changed": true, "got": %s}\' "$(cat "$1")"',
    'library/as_pairs.sh': '#!/bin/sh\n. "$1"; printf \'{"got": "%s %s %s"}\' "$text" "$_ansible_check_mode" "$COLOUR"',
    'library/embedded': '#!/bin/sh\ncat <<\'END\'\n{"got": <<INCLUDE_ANSIBLE_MODULE_JSON_ARGS>>}\nEND\n',
    'library/binary': readFileSync('/bin/cat'),
    'library/says': '#!/bin/sh\n. "$1"; printf "%s\\n" "$out"; printf %s "$err" >&2; exit ${code:-0}',
    'library/in_ruby': '#!/no/such/ruby\necho "{}"',
    'collections/ansible_collections/community/general/plugins/modules/ini_file': `#!/bin/sh\n: <<END\nDOCUMENTATION = '''options: {novel: {}}'''\nEND\necho '{"got": "twin"}'`,
    'collections/ansible_collections/ansible/posix/plugins/action/patch.py': '',
    'collections/ansible_collections/ansible/posix/plugins/modules/patch':
      '#!/bin/sh\n. "$1"; printf \'{"src": "%s", "got": "%s"}\' "$src" "$(cat "$src")"',
    'collections/ansible_collections/amazon/aws/plugins/action/s3_object.py': '',
    'collections/ansible_collections/amazon/aws/plugins/modules/s3_object':
      '#!/bin/sh\n. "$1"; printf \'{"src": "%s"}\' "$src"',
    'files/fix.diff': 'the patch',
    'other/library/as_json': '#!/bin/sh\necho \'{"got": "other"}\'',
  });
  let host: ModuleHost;
  beforeEach(() => void (host = new ModuleHost()));
  afterEach(() => host.close());

  const folders = { ansible_remote_tmp: project.path('tmp'), ansible_async_dir: project.path('jobs') };
  const call = (name: string, args = {}, { variables = {}, ...options }: CallOptions = {}) =>
    host.call(name, args, { folder: project.folder, variables: { ...folders, ...variables }, ...options });

  for (const name of ['as_json', 'embedded']) {
    it(`${name} gets its arguments with their types`, async () => {
      const args = { text: "it's $& é", list: [1, null] };

      expect((await call(name, args)).result.got).to.deep.equal(args);
    });
  }

  it('a binary gets the name of a file of JSON', async () => {
    expect((await call('binary', { changed: true, a: [1] })).result).to.deep.include({ changed: true, a: [1] });
  });

  it('an old-style module gets quoted pairs and the environment, also in check mode', async () => {
    const { result } = await call(
      'as_pairs',
      { text: "it's; $(id)" },
      { checkMode: true, environment: { COLOUR: 'red' } },
    );

    expect(result).to.include({ got: "it's; $(id) True red", changed: false });
  });

  it('is sent once, again if its folder has gone, and removed at the end', async () => {
    await call('as_json');
    const again = await call('as_json');
    rmSync(project.path('tmp'), { recursive: true });
    const afterLoss = await call('as_json');
    await host.close();

    expect([again.roundTrips, afterLoss.result.changed]).to.deep.equal([1, true]);
    // The shell cleans up after itself once the connection has closed.
    for (let tries = 0; tries < 500 && readdirSync(project.path('tmp')).length > 0; tries++) await delay(20);
    expect(readdirSync(project.path('tmp'))).to.deep.equal([]);
  });

  it('is kept apart from another of its name', async () => {
    await call('as_json');

    expect((await call('as_json', {}, { folder: project.path('other') })).result.got).to.equal('other');
  });

  it('takes the call of a native module that lacks an argument, and says so at -v', async () => {
    const { result, said } = await call(
      'ini_file',
      { novel: 1 },
      { settings: { ...host.task().settings, verbosity: 1 } },
    );

    expect([result.got, said]).to.deep.equal([
      'twin',
      ["the native ini_file lacks novel, so Ansible's Python module runs instead"],
    ]);
    expect((await call('ini_file', { nevol: 1 })).result.msg).to.include(
      'Unsupported parameters for (ini_file) module: nevol',
    );
  });

  it("patch gets a copy of the controller's file, also in check mode, unless it is the host's", async () => {
    const sent = await call('ansible.posix.patch', { src: 'fix.diff' }, { checkMode: true });
    const remote = await call('ansible.posix.patch', { src: 'fix.diff', remote_src: 'yes' });
    const absent = await call('ansible.posix.patch', { src: 'no.diff' });

    expect(sent.result.got).to.equal('the patch');
    expect(sent.result.src).to.match(/\/tmp\/conn3x\.\w+\/fix\.diff$/);
    expect(existsSync(sent.result.src)).to.equal(false);
    expect(remote.result).to.include({ src: 'fix.diff', got: '' });
    expect(absent.result.msg).to.include("Could not find or access 'no.diff'");
  });

  it('s3_object gets the path of a file that only the controller has', async () => {
    const found = await call('amazon.aws.s3_object', { src: 'fix.diff' });
    const absent = await call('amazon.aws.s3_object', { src: 'no.diff' });

    expect([found.result.src, absent.result.src]).to.deep.equal([project.path('files/fix.diff'), 'no.diff']);
  });

  it('runs as a job', async () => {
    const { result } = await call('as_json', { a: 1 }, { async: { seconds: 60, pollSeconds: 1 } });

    expect([result.got.a, result.finished, readdirSync(project.path('jobs'))]).to.deep.equal([1, true, []]);
  });

  it('fails with what it said, if that is no result', async () => {
    expect((await call('says', { out: 'hello', err: 'no licence', code: 3 })).result).to.include({
      failed: true,
      msg: 'Module result deserialization failed: no licence',
      module_stdout: 'hello\n',
      rc: 3,
    });
  });

  it('may print lines around its result', async () => {
    const { result, warnings } = await call('says', { out: 'before\n{"a": 1}\nafter' });

    expect([result.a, warnings]).to.deep.equal([1, ['Module invocation had junk after the JSON data: after']]);
  });

  it('fails by its rc', async () => {
    expect((await call('says', { out: '{"rc": 2}' })).result).to.include({ failed: true, rc: 2 });
  });

  it('cannot say through facts where the run connects', async () => {
    const out = '{"ansible_facts": {"ansible_host": "x", "ansible_ssh_host_key_rsa_public": "k", "a": 1}}';

    expect((await call('says', { out })).result.ansible_facts).to.have.keys('a', 'ansible_ssh_host_key_rsa_public');
  });

  it('names an interpreter that the host lacks, and takes another from a variable', async () => {
    const replaced = await call('in_ruby', {}, { variables: { ansible_ruby_interpreter: '/bin/sh' } });

    expect((await call('in_ruby')).result.msg).to.equal(
      "the module 'in_ruby' needs /no/such/ruby, which the host does not have",
    );
    expect(replaced.result.failed).to.equal(false);
  });
});
