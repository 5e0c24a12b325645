import { execFileSync, spawn } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { expect } from 'chai';
import { eventually, Hosts } from '../../support/hosts.js';
import { Project } from '../../support/project.js';
import { makeKey, Sshd } from '../../support/sshd.js';

const PASSPHRASE = 'open sesame';
const CLIENTS = [
  ['built-in', ''],
  ["system's", '-4'],
];

describe('SSH logins', () => {
  let sshd: Sshd;
  let hosts: Hosts;
  const agentOfTester = process.env.SSH_AUTH_SOCK;
  before(async () => (sshd = await Sshd.start()));
  beforeEach(() => {
    hosts = new Hosts();
    delete process.env.SSH_AUTH_SOCK;
  });
  afterEach(() => hosts.close());
  after(() => {
    if (agentOfTester) process.env.SSH_AUTH_SOCK = agentOfTester;
    return sshd.stop();
  });

  function newKey(options = {}, authorized = true) {
    const path = new Project().path('key');
    const publicKey = makeKey(path, options);
    if (authorized) sshd.authorize(publicKey);
    return path;
  }

  const withKey = (path: string, sshArguments = '') => ({
    ...sshd.variables({ sshArguments }),
    ansible_ssh_private_key_file: path,
  });
  const logsIn = async (variables: Record<string, string>, client: string) =>
    expect([await hosts.tell(variables), hosts.client()]).to.deep.equal([sshd.user, client]);

  async function withAgent(keys: string[], test: () => Promise<unknown>) {
    const socket = new Project().path('agent');
    const agent = spawn('ssh-agent', ['-D', '-a', socket], { stdio: 'ignore' });
    try {
      await eventually(() => existsSync(socket));
      process.env.SSH_AUTH_SOCK = socket;
      execFileSync('ssh-add', keys, { stdio: 'ignore' });
      await test();
    } finally {
      agent.kill();
    }
  }

  describe('with keys', () => {
    for (const type of ['ed25519', 'ecdsa', 'rsa']) {
      it(`take an ${type} key, from a file and from the agent`, async () => {
        const key = newKey({ type });
        await logsIn(withKey(key), 'built-in');
        await withAgent([key], () => logsIn(withKey('/no/such/key'), 'built-in'));
      });
    }

    it("offer the agent's named key first, and with IdentitiesOnly no other", async () => {
      const key = newKey();
      const others = Array.from({ length: 7 }, () => newKey({}, false));
      await withAgent([...others, key], async () => {
        await logsIn(withKey(`${key}.pub`), 'built-in');
        expect(await hosts.tell(withKey(others[0], '-o IdentitiesOnly=yes'))).to.include(
          'Permission denied (publickey)',
        );
      });
    });

    it('go on without an agent that is gone', async () => {
      process.env.SSH_AUTH_SOCK = '/no/such/agent';
      await logsIn(
        { ...withKey(newKey({ passphrase: PASSPHRASE })), ansible_private_key_passphrase: PASSPHRASE },
        'built-in',
      );
    });

    it('take a key that is given as text', async () => {
      const ansible_private_key = readFileSync(newKey({ passphrase: PASSPHRASE }), 'utf8');
      const variables = { ...withKey('/no/such/key'), ansible_private_key };
      expect(await hosts.tell(variables)).to.include('ansible_private_key needs its right passphrase');
      await logsIn({ ...variables, ansible_private_key_passphrase: PASSPHRASE }, 'built-in');
    });

    for (const [client, options] of CLIENTS) {
      it(`unlock a key with a given passphrase, with the ${client} client`, async () => {
        const variables = withKey(newKey({ passphrase: PASSPHRASE }), options);
        await logsIn({ ...variables, ansible_private_key_passphrase: PASSPHRASE }, client);
        expect(hosts.asked).to.deep.equal([]);
      });

      it(`ask for a passphrase once for all hosts, with the ${client} client`, async () => {
        hosts = new Hosts([PASSPHRASE]);
        const variables = withKey(newKey({ passphrase: PASSPHRASE }), options);
        await Promise.all(['11', '12'].map((ansible_timeout) => logsIn({ ...variables, ansible_timeout }, client)));
        expect(hosts.asked).to.have.length(1);
      });
    }

    it('refuse a key that others can read, as ssh does', async () => {
      const key = newKey();
      chmodSync(key, 0o644);
      expect(await hosts.tell(withKey(key))).to.match(
        /^UnreachableError.*UNPROTECTED PRIVATE KEY FILE.*Permission denied/s,
      );
    });

    it("leave a key in PKCS #8 form to the system's ssh", async () => {
      const key = newKey({ type: 'ecdsa' });
      execFileSync('ssh-keygen', ['-p', '-m', 'PKCS8', '-N', '', '-f', key]);
      await logsIn(withKey(key), "system's");
    });

    it('forward the agent', async () => {
      await withAgent([sshd.keyFile], async () => {
        const told = await hosts.tell(sshd.variables({ sshArguments: '-o ForwardAgent=yes' }), ['ssh-add', '-L']);
        expect(told.split(' ')[1]).to.equal(readFileSync(`${sshd.keyFile}.pub`, 'utf8').split(' ')[1]);
      });
    });
  });

  describe('with certificates', () => {
    const sign = (authority: string, ...args: string[]) =>
      execFileSync('ssh-keygen', ['-q', '-s', authority, '-I', 'test', ...args]);

    it("show the user's, from a file and from the agent", async () => {
      const [authority, key] = [newKey({}, false), newKey({}, false)];
      sshd.authorize(`cert-authority ${readFileSync(`${authority}.pub`, 'utf8')}`);
      sign(authority, '-n', sshd.user, `${key}.pub`);
      await logsIn(withKey(key), "system's");
      await withAgent([key], () => logsIn(withKey('/no/such/key'), "system's"));
    });

    // Since OpenSSH 9.8, a few failed logins lock the controller out.
    it('fail no login first, where only the system client can show one', async () => {
      const [authority, key] = [newKey({}, false), newKey({}, false)];
      sshd.authorize(`cert-authority ${readFileSync(`${authority}.pub`, 'utf8')}`);
      sign(authority, '-n', sshd.user, `${key}.pub`);
      const relay = await sshd.relay();
      const variables = { ...withKey('/no/such/key'), ansible_port: String(relay.port) };
      await withAgent([key], () => logsIn(variables, "system's"));
      expect(relay.connections).to.equal(1);
    });

    it('do not try the built-in client again where it has failed', async () => {
      const relay = await sshd.relay();
      const variables = { ...withKey(newKey({}, false)), ansible_port: String(relay.port) };
      for (let login = 0; login < 3; login++) {
        expect(await hosts.tell(variables)).to.include('Permission denied');
        await hosts.access(variables).disconnect();
      }
      expect(relay.connections).to.equal(1 + 3);
    });

    it("trust a host's only if its authority is known and it names the host", async () => {
      const [authority, stranger] = [newKey({}, false), newKey({}, false)];
      const told = [];
      for (const [signer, name] of [
        [authority, '127.0.0.1'],
        [authority, 'other'],
        [stranger, '127.0.0.1'],
      ]) {
        const hostKey = newKey({}, false);
        sign(signer, '-h', '-n', name, `${hostKey}.pub`);
        const server = await Sshd.start({
          hostKeyTypes: [],
          config: [`HostKey ${hostKey}`, `HostCertificate ${hostKey}-cert.pub`],
        });
        writeFileSync(server.knownHostsFile, `@cert-authority * ${readFileSync(`${authority}.pub`, 'utf8')}`);
        told.push((await hosts.tell(server.variables())).replace(/.*(Host key verification failed).*/s, '$1'));
        await server.stop();
      }
      expect(told).to.deep.equal([sshd.user, 'Host key verification failed', 'Host key verification failed']);
    });
  });

  describe('by a configuration file', () => {
    let bastion: Sshd;
    before(async () => (bastion = await Sshd.start()));
    after(() => bastion.stop());

    const block = (name: string, server: Sshd) =>
      `${name}\n HostName 127.0.0.1\n Port ${server.port}\n IdentityFile ${server.keyFile}\n UserKnownHostsFile ${server.knownHostsFile}\n`;

    function configured(included: string) {
      const project = new Project({ 'conf.d/hosts': included + block('Host bastion', bastion) });
      project.write({ config: `Include ${project.path('conf.d')}/*\n` });
      return { ansible_ssh_common_args: `-F ${project.path('config')}`, config: project.path('config') };
    }

    it('follow Include and Host', () => logsIn(configured(block('Host h?', sshd)), 'built-in'));

    it('follow Match, and say why the system’s ssh is used', async () => {
      await logsIn(configured(block('Match originalhost h1 exec true', sshd)), "system's");
      expect(hosts.said.join()).to.match(/^<h1> SSH with the system's ssh, because of Match in \S+conf.d\/hosts$/);
    });

    it('go through ProxyJump and ProxyCommand', async () => {
      const before = bastion.logins();
      await logsIn(configured(`${block('Host h1', sshd)} ProxyJump bastion\n`), "system's");
      const { config } = configured(block('Host h1', sshd));
      await logsIn(
        { ansible_ssh_common_args: `-F ${config} -o ProxyCommand="ssh -F ${config} -W %h:%p bastion"` },
        "system's",
      );
      expect(bastion.logins() - before).to.equal(2);
    });

    it('never go round a proxy that fails', async () => {
      const before = sshd.logins();
      expect(await hosts.tell(sshd.variables({ sshArguments: '-o ProxyCommand=false' }))).to.match(/^UnreachableError/);
      expect(sshd.logins()).to.equal(before);
    });
  });

  describe('to unusual servers', () => {
    async function on(options: Parameters<typeof Sshd.start>[0], test: (server: Sshd) => Promise<unknown>) {
      const server = await Sshd.start(options);
      await test(server).finally(() => server.stop());
    }

    for (const [client, sshArguments] of [CLIENTS[0], ["system's", '-6']]) {
      it(`reach an IPv6 address, with the ${client} client`, () =>
        on({ address: '::1' }, (server) => logsIn(server.variables({ sshArguments }), client)));
    }

    it('use the system’s ssh for a cipher that the built-in client lacks', () =>
      on({ config: ['Ciphers chacha20-poly1305@openssh.com'] }, (server) => logsIn(server.variables(), "system's")));

    it('open more connections past MaxSessions', () =>
      on({ config: ['MaxSessions 1'] }, async (server) => {
        const meet = ['sh', '-c', 'echo >> met; until [ "$(wc -l < met)" = 3 ]; do sleep 0.05; done'];
        await Promise.all([1, 2, 3].map(() => hosts.access(server.variables()).run(meet, { cwd: server.home })));
        expect(server.logins()).to.equal(3);
      }));

    it('last through new exchanges of keys', () =>
      on({ config: ['RekeyLimit 256K'] }, async (server) => {
        const stdin = Buffer.alloc(4_000_000, 'x');
        expect((await hosts.access(server.variables()).run(['cat'], { stdin })).stdout.equals(stdin)).to.equal(true);
      }));

    it('tell why a login gives no shell', () =>
      on({ config: ['ForceCommand echo Please log in as admin.'] }, async (server) => {
        for (const [, sshArguments] of CLIENTS) {
          expect(await hosts.tell(server.variables({ sshArguments }))).to.match(
            /^UnreachableError.*Please log in as admin/,
          );
        }
      }));
  });

  it('never read an address as an option of ssh', async () => {
    const marker = new Project().path('ran');
    const variables = {
      ...sshd.variables({ sshArguments: '-o HostName=127.0.0.1' }),
      ansible_host: `-oProxyCommand=touch ${marker}`,
    };
    await hosts.tell(variables);
    expect([existsSync(marker), hosts.client()]).to.deep.equal([false, "system's"]);
  });
});
