import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { expect } from 'chai';
import { splitWords } from '../../../src/values/shell-words.js';
import { Hosts } from '../../support/hosts.js';
import { Project, start } from '../../support/project.js';
import { makeKey, Sshd } from '../../support/sshd.js';

describe('trust in host keys', () => {
  let sshd: Sshd;
  let words: Record<string, string>;
  before(async () => {
    sshd = await Sshd.start({ hostKeyTypes: ['ed25519', 'rsa'] });
    const [KEY, RSA] = sshd.hostKeys;
    const [WRONG, ECDSA] = [makeKey(sshd.path('wrong')), makeKey(sshd.path('ecdsa'), { type: 'ecdsa' })];
    words = { NAME: `[127.0.0.1]:${sshd.port}`, PORT: String(sshd.port), KEY, RSA, WRONG, ECDSA };
  });
  after(() => sshd.stop());

  /** A known_hosts file of its own, and the arguments that use it. */
  function knownHosts(lines: string, options: string, hashed = false) {
    const project = new Project({ known: lines.replace(/\b[A-Z]+\b/g, (word) => words[word] ?? word), empty: '' });
    const file = project.path('known');
    if (hashed) execFileSync('ssh-keygen', ['-H', '-f', file], { stdio: 'ignore' });
    const own = options.replaceAll('FILE', file).replaceAll('EMPTY', project.path('empty'));
    const args = `-F none ${own} -o UserKnownHostsFile=${file} -o GlobalKnownHostsFile=/dev/null`;
    return { file, args, marker: project.path('ran') };
  }

  const variables = (args: string) => ({ ...sshd.variables(), ansible_ssh_common_args: args });
  const recorded = (file: string) => readFileSync(file, 'utf8').replace(/^\|1\|\S+/gm, 'hash');

  async function agreesWithOpenSsh(lines: string, options: string, hashed = false) {
    const [theirs, ours] = [knownHosts(lines, options, hashed), knownHosts(lines, options, hashed)];
    const login = [
      '-p',
      String(sshd.port),
      '-i',
      sshd.keyFile,
      '-o',
      'UpdateHostKeys=no',
      '-o',
      'KexAlgorithms=curve25519-sha256',
    ];
    // In a session of its own, ssh has no terminal to ask on.
    const ssh = ['setsid', '-w', 'ssh', ...splitWords(theirs.args), ...login, '127.0.0.1', 'touch', theirs.marker];
    const hosts = new Hosts();
    const [, told] = await Promise.all([
      start(ssh, { env: { PATH: process.env.PATH } }).done,
      hosts.tell(variables(ours.args), ['touch', ours.marker]),
    ]);
    await hosts.close();
    const accepted = existsSync(theirs.marker);
    expect([existsSync(ours.marker), recorded(ours.file)]).to.deep.equal([accepted, recorded(theirs.file)], told);
    expect(told).to.match(accepted ? /^$/ : /^UnreachableError: .*Host key verification failed/);
    expect(hosts.client()).to.equal('built-in');
    return accepted;
  }

  const MODES = ['yes', 'ask', 'accept-new', 'no'];
  for (const [what, lines, acceptedIn] of [
    ['a known key', 'NAME KEY\n', MODES],
    ['an unknown host', 'other KEY\n', ['accept-new', 'no']],
    ['a changed key', 'NAME WRONG\n', ['no']],
    ['a known key of a type that the host lacks', 'NAME ECDSA\n', ['no']],
    ['a revoked key', 'NAME KEY\n@revoked * KEY\n', ['no']],
    ['a revoked key of an unknown host', '@revoked * KEY\n', ['no']],
    ['a changed key under the name without the port', '127.0.0.1 WRONG\n', ['accept-new', 'no']],
  ] as const) {
    it(`treats ${what} as ssh does, in each mode`, async () => {
      const accepted = [];
      for (const mode of MODES)
        if (await agreesWithOpenSsh(lines, `-o StrictHostKeyChecking=${mode}`)) accepted.push(mode);
      expect(accepted).to.deep.equal(acceptedIn);
    });
  }

  for (const [what, lines, options, accepted] of [
    ['only the RSA key', 'NAME RSA\n', '', true],
    ['an old key beside the right one', 'NAME WRONG\nNAME KEY\n', '', true],
    ['an old key of the preferred type beside a right one', 'NAME WRONG\nNAME RSA\n', '', false],
    ['the name without the port', '127.0.0.1 KEY\n', '', true],
    ['a changed key, and the right one without the port', 'NAME WRONG\n127.0.0.1 KEY\n', '', false],
    ['another port', '[127.0.0.1]:1 KEY\n', '', false],
    ['a list with wildcards', 'other,[127.0.?.*]:PORT KEY a comment\n', '', true],
    ['a negated pattern', '*:PORT,!NAME KEY\n', '', false],
    ['comments, broken lines and CRLF', '# note\nbroken\nNAME ssh-rsa !!\n\t NAME\tKEY\r\n', '', true],
    ['a line that is commented out', '#NAME KEY\n', '', false],
    ['an unknown marker', '@other NAME KEY\n', '', false],
    ['a key revoked for another host', 'NAME KEY\n@revoked other KEY\n', '', true],
    ['HostKeyAlias', 'alias KEY\n', '-o HostKeyAlias=Alias', true],
    ['the address in place of HostKeyAlias', 'NAME KEY\n', '-o HostKeyAlias=alias', false],
    ['a second user file', 'NAME KEY\n', '-o "UserKnownHostsFile=EMPTY FILE"', true],
    ['the global file', 'NAME KEY\n', '-o UserKnownHostsFile=EMPTY -o GlobalKnownHostsFile=FILE', true],
    ['no user file to record in', '', '-o UserKnownHostsFile=none -o StrictHostKeyChecking=accept-new', false],
    ['/dev/null with checking off', '', '-o UserKnownHostsFile=/dev/null -o StrictHostKeyChecking=no', true],
    ['HashKnownHosts', '', '-o HashKnownHosts=yes -o StrictHostKeyChecking=accept-new', true],
  ] as const) {
    it(`treats ${what} as ssh does`, async () => expect(await agreesWithOpenSsh(lines, options)).to.equal(accepted));
  }

  it('reads hashed names as ssh does', async () => {
    expect(await agreesWithOpenSsh('NAME KEY\n', '', true)).to.equal(true);
    expect(await agreesWithOpenSsh('NAME WRONG\n', '-o StrictHostKeyChecking=accept-new', true)).to.equal(false);
  });

  it('takes an unknown host when host_key_checking is off', async () => {
    const hosts = new Hosts();
    const told = await hosts.tell({ ...variables(knownHosts('', '').args), ansible_host_key_checking: false });
    await hosts.close();
    expect(told).to.equal(sshd.user);
  });

  it('sees a key that is recorded during the run', async () => {
    const { file, args } = knownHosts('', '');
    const hosts = new Hosts();
    const before = await hosts.tell(variables(args));
    writeFileSync(file, `${words.NAME} ${words.KEY}\n`);
    const after = await hosts.tell(variables(args));
    await hosts.close();
    expect([before.split(':')[0], after]).to.deep.equal(['UnreachableError', sshd.user]);
  });

  for (const [client, options] of [
    ['built-in', '-o HashKnownHosts=yes'],
    ["system's", '-4'],
  ]) {
    it(`asks the operator about an unknown host, with the ${client} client`, async () => {
      const fingerprint = execFileSync('ssh-keygen', ['-lf', sshd.path('host_ed25519.pub')])
        .toString()
        .split(' ')[1];
      for (const answer of ['no', 'yes']) {
        const { file, args } = knownHosts('', options);
        const hosts = new Hosts([answer]);
        const told = await hosts.tell(variables(args));
        await hosts.close();
        const found = await start(['ssh-keygen', '-F', words.NAME, '-f', file]).done;
        expect([told === sshd.user, found.code === 0, hosts.client()]).to.deep.equal([
          answer === 'yes',
          answer === 'yes',
          client,
        ]);
        expect(hosts.asked.join()).to.include(fingerprint);
      }
    });
  }
});
