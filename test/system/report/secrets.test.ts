import { readdirSync, readFileSync } from 'node:fs';
import { expect } from 'chai';
import { encrypt } from '../../../src/vault/keyring.js';
import { eventually } from '../../support/hosts.js';
import { type Container, createNetwork, type Network, startContainer } from '../../support/lab/index.js';
import { Project, recapOf } from '../../support/project.js';

// No other process has this word in its arguments, whatever else runs on the machine.
const MARK = `planted${process.pid}x`;
const [LOGIN, BECOME, VAULT_KEY] = [`${MARK}-login`, `${MARK}-become`, `${MARK}-key`];
const sealed = (text: string) => encrypt(Buffer.from(text), { label: 'default', password: Buffer.from(VAULT_KEY) });

// Each hidden task waits on the host, so that the process lists are read while it has its secrets in hand.
const SITE = `
- hosts: all
  gather_facts: false
  become: true
  vars_files: [vaulted.yml]
  vars:
    inline: !vault |
${sealed(`${MARK}-inline`).replace(/^(?=.)/gm, '      ')}
    all: "{{ whole }} {{ inline }} {{ extra }}"
  tasks:
    - no_log: true
      block:
        - template: {src: secret.j2, dest: /srv/kept/one, validate: "sh -c 'sleep 0.3' %s"}
          notify: reload
        - lineinfile: {path: /srv/kept/one, line: "{{ item }}", validate: "sh -c 'sleep 0.3' %s"}
          loop: ["${MARK}-literal {{ run }}"]
        - shell: {cmd: "sleep 0.3; cat; test {{ run }} = success", stdin: "{{ all }}"}
          environment: {TOKEN: "{{ whole }}"}
  handlers:
    - name: reload
      command: "true"
`;

const REPORTS = ['r.html', 'r.md', 'r.xml'];
const WRITTEN = ['events', 'log', ...REPORTS];

const USERS = `
  useradd -m operator1
  chpasswd
  printf '%s\\n' 'Defaults targetpw, timestamp_timeout=0, !fqdn' 'operator1 ALL=(ALL) ALL' > /etc/sudoers.d/tests
  mkdir /srv/kept; touch /srv/kept/start`;

/** The containers' processes are among them. */
function commandLines() {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, 'latin1');
      } catch {
        return '';
      }
    });
}

describe('planted secrets', () => {
  let network: Network;
  let host: Container;
  before(async () => {
    network = await createNetwork();
    const init = ['sh', '-c', 'mkdir -p /run/sshd; exec /usr/sbin/sshd -D -o PasswordAuthentication=yes'];
    host = await startContainer({ network, port: 2201, init });
    await host.exec(USERS, `operator1:${LOGIN}\nroot:${BECOME}\n`);
    await eventually(async () => (await host.attempt('test -s /run/sshd.pid')).code === 0);
  });
  after(async () => {
    await host?.remove();
    await network?.remove();
  });

  for (const [client, choice] of [
    ['built-in', ''],
    ["system's", '-4'],
  ]) {
    for (const [run, exitCode] of [
      ['success', 0],
      ['failure', 2],
    ] as const) {
      it(`are found nowhere after a ${run} with the ${client} client`, async () => {
        await host.exec('rm -f /srv/kept/one');
        const files = {
          inventory: `node ansible_host=127.0.0.1 ansible_port=2201 ansible_user=operator1 run=${run}\n`,
          'site.yml': SITE,
          'vaulted.yml': sealed(`whole: ${MARK}-whole\n`),
          'secret.j2': '{{ all }}\n',
          'vault-key': VAULT_KEY,
          'tmp/.keep': '',
        };
        const project = new Project(files);
        const { printed, done } = project.start(
          [
            ...'-i inventory site.yml -vvvv --diff --live --events events --durable-handlers'.split(' '),
            ...REPORTS.flatMap((name) => ['--report', name]),
            ...`-k -K --vault-password-file vault-key -e extra=${MARK}-extra`.split(' '),
            `--ssh-common-args=-F none ${choice} -o UserKnownHostsFile=${network.knownHostsFile}`,
          ],
          // Without a terminal of its own, it takes the passwords from stdin.
          {
            prefix: [...network.prefix, 'setsid'],
            input: `${LOGIN}\n${BECOME}\n`,
            env: { TMPDIR: project.path('tmp'), ANSIBLE_LOG_PATH: 'log' },
          },
        );
        const seen = new Set<string>();
        // Until the program has read its flags, they are in the process list as the operator typed them.
        const watch = setInterval(() => printed.stdout && commandLines().forEach((line) => seen.add(line)), 20);
        const { code, stdout, stderr } = await done.finally(() => clearInterval(watch));

        expect([code, recapOf(stdout, 'node').changed], stdout + stderr).to.deep.equal([exitCode, exitCode ? 2 : 4]);
        expect(await host.exec('cat /srv/kept/one')).to.include(`${MARK}-whole ${MARK}-inline ${MARK}-extra`);
        expect([...seen]).to.include('sleep\x000.3\x00');
        expect(
          [...seen, stdout, stderr, ...WRITTEN.map((name) => project.read(name))].filter((text) => text.includes(MARK)),
        ).to.deep.equal([]);
        const left = readdirSync(project.folder, { recursive: true }).filter((name) => !(String(name) in files));
        expect(left.sort()).to.deep.equal([...WRITTEN, 'tmp']);
        const search = 'read -r mark; find / -xdev -type f -newer /srv/kept/start -exec grep -lF "$mark" {} + || true';
        expect((await host.exec(search, `${MARK}\n`)).trim()).to.equal('/srv/kept/one');
      });
    }
  }
});
