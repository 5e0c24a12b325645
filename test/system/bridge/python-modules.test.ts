import { expect } from 'chai';
import {
  type Container,
  createNetwork,
  IMAGES,
  type Network,
  PODMAN_ENV,
  startContainer,
} from '../../support/lab/index.js';
import { Project, recapOf } from '../../support/project.js';

// These use the ansible-core and the collections of Debian's `ansible`. CONN3X_ANSIBLE_CORE picks another core.
const ENV = {
  ...PODMAN_ENV,
  ANSIBLE_COLLECTIONS_PATH: '/usr/lib/python3/dist-packages',
  CONN3X_ANSIBLE_CORE: process.env.CONN3X_ANSIBLE_CORE ?? '/usr',
};

const NOTE_MODULE = `#!/usr/bin/python
import os
from ansible.module_utils.basic import AnsibleModule
from ansible.module_utils.notes import read

module = AnsibleModule({'path': {'type': 'path'}, 'text': {}, 'token': {'no_log': True}}, supports_check_mode=True)
path, text = module.params['path'], module.params['text']
if text == 'crash':
    raise ValueError('cannot take notes')
before = read(path)
if before != text and not module.check_mode:
    with open(path, 'w') as file:
        file.write(text)
leaks = module.params['token'] and module.run_command(
    'grep -rlsF -f - /proc/[0-9]*/cmdline /proc/[0-9]*/environ /tmp /home /root /dev/shm',
    data=module.params['token'], use_unsafe_shell=True)[1]
module.exit_json(changed=before != text, diff={'before': before, 'after': text}, leaks=leaks,
                 uid=os.getuid(), colour=os.environ.get('COLOUR'), folder=__file__.split('/ansible/legacy')[0])
`;

describe('Python modules, through the bridge', () => {
  let network: Network;
  let host: Container;

  before(async () => {
    network = await createNetwork();
    host = await startContainer({ image: IMAGES.python, network });
  });
  after(async () => {
    await host?.remove();
    await network?.remove();
  });

  function projectWith(tasks: string) {
    const project = new Project({
      inventory: host.inventoryLine('node'),
      'site.yml': '- {hosts: node, gather_facts: false, roles: [notes]}',
      'roles/notes/tasks/main.yml': tasks,
      'roles/notes/library/note.py': NOTE_MODULE,
      'roles/notes/module_utils/notes.py':
        "import os\ndef read(path):\n    return open(path).read() if os.path.exists(path) else ''\n",
    });
    return (...flags: string[]) =>
      project.run(['-i', 'inventory', 'site.yml', ...flags], { env: ENV, prefix: network.prefix });
  }

  async function passes(tasks: string, ...flags: string[]) {
    const { code, stdout, stderr } = await projectWith(tasks)(...flags);
    expect(code, stdout + stderr).to.equal(0);
    return stdout;
  }

  it("a role's own module predicts, changes once, and shows its diff", async () => {
    const run = projectWith('- {note: {path: /etc/note, text: "hello\\n"}, become: true}');

    const check = await run('--check', '--diff');
    expect(check.stdout).to.include('+hello');
    expect((await host.attempt('cat /etc/note')).code).to.equal(1);
    expect(recapOf((await run()).stdout, 'node')).to.include({ changed: 1, failed: 0 });
    expect(recapOf((await run()).stdout, 'node')).to.include({ ok: 1, changed: 0 });
    expect(await host.exec('cat /etc/note')).to.equal('hello\n');
  });

  it('acts as the become user with the environment, shows no secret, and is sent once', async () => {
    await passes(`
      - note: {path: /tmp/one, text: a, token: "{{ 'hunter' ~ 2 }}"}
        become: true
        environment: {COLOUR: red}
        register: first
      - {note: {path: /tmp/one, text: a}, become: true, register: second}
      - {note: {path: /tmp/two, text: a}, become: true, become_user: nobody, register: nobody}
      - assert:
          that: [first.uid == 0, first.colour == 'red', first.leaks == '', first.folder == second.folder, nobody.uid == 65534]`);

    const isClean =
      'for n in $(seq 100); do ls -d /root/.ansible/tmp/conn3x.* /tmp/conn3x.* | grep . || exit 0; sleep 0.1; done; exit 1';
    expect((await host.attempt(isClean)).code).to.equal(0);
  });

  it('goes on as a job after the connection has closed', async () => {
    await passes(`
      - {wait_for: {path: /tmp/go}, async: 100, poll: 0, register: job}
      - meta: reset_connection
      - {note: {path: /tmp/go, text: a}, async: 100, poll: 1}
      - {async_status: {jid: "{{ job.ansible_job_id }}"}, register: ended, until: ended is finished, retries: 60, delay: 1}
      - assert: {that: ended.path == '/tmp/go'}`);
  });

  it('fails its task with the message of a crash, and names a Python that is missing', async () => {
    const stdout = await passes(`
      - {note: {path: /tmp/x, text: crash}, ignore_errors: true}
      - {note: {path: /tmp/x}, vars: {ansible_interpreter_python_fallback: [python4]}, ignore_errors: true}`);

    expect(stdout).to.include('Module failed: ValueError: cannot take notes');
    expect(stdout).to.include("the module 'note' needs Python 3, which the host does not have");
  });

  it('postgresql_db makes a database once, as the user postgres', async () => {
    await host.exec(`
      DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends postgresql python3-psycopg2
      systemctl start postgresql`);
    const run = projectWith('- {postgresql_db: {name: app}, become: true, become_user: postgres}');
    const changes = async (...flags: string[]) => recapOf((await run(...flags)).stdout, 'node');

    expect(await changes('--check')).to.include({ changed: 1, failed: 0 });
    expect(await changes()).to.include({ changed: 1, failed: 0 });
    expect(await changes()).to.include({ ok: 1, changed: 0 });
    expect(await host.exec(`su postgres -c 'psql -Atl' 2>/dev/null`)).to.match(/^app\|/m);
  });
});
