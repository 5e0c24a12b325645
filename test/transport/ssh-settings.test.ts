import { expect } from 'chai';
import { splitWords } from '../../src/values/shell-words.js';
import { ConfigFiles } from '../../src/transport/ssh/config-files.js';
import { parseCommandLine } from '../../src/transport/ssh/options.js';
import { profileOf } from '../../src/transport/ssh/profile.js';
import { NeedsSystemSsh, sshArguments } from '../../src/transport/ssh/request.js';
import { Project } from '../support/project.js';

function profile({ files = {}, first = '', last = '', ...fields }: Record<string, unknown> = {}) {
  const { folder } = new Project(files as Record<string, string>);
  const local = {
    name: 'me',
    home: folder,
    cwd: folder,
    system: `${folder}/etc`,
    environment: { LC_TIME: 'C', OTHER: '1' },
  };
  const words = { firstArguments: splitWords(first as string), lastArguments: splitWords(last as string) };
  const request = { address: 'web1', timeoutSeconds: 10, ...words, ...fields };
  const { options, configFile } = parseCommandLine(sshArguments(request));
  return profileOf(request, [...options, ...new ConfigFiles(local).optionsFor(request.address, configFile)], local);
}

describe('SSH settings', () => {
  it('rank ssh_args, the inventory, ssh_common_args, the user’s file and the system’s, in that order', () => {
    const layers = [
      { first: '-p 1' },
      { port: 2 },
      { last: '-o Port=3' },
      { files: { '.ssh/config': 'Port 4', 'etc/ssh_config': 'Port 5' } },
    ];
    const ports = layers.map((_, index) => profile(Object.assign({}, ...layers.slice(index))).port);
    expect([...ports, profile({ files: { 'etc/ssh_config': 'Port 5' } }).port]).to.deep.equal([1, 2, 3, 4, 5]);
  });

  it('follow Host patterns and Include', () => {
    const files = {
      '.ssh/config': 'Host db*\n  Include db\nHost web? !web2\n  Include conf.d/*.conf\n  User = "deploy" # us\n',
      '.ssh/db': 'ProxyJump bastion\n',
      '.ssh/conf.d/b.conf': 'HostName other\nPort 2200\nHost none\n',
      '.ssh/conf.d/a.conf': 'HostName %h.Example.test\n',
    };
    const { host, port, credentials, trust } = profile({ files });
    expect([host, port, credentials.user]).to.deep.equal(['web1.example.test', 2200, 'deploy']);
    expect(trust.names).to.deep.equal(['[web1.example.test]:2200', 'web1.example.test']);
    expect(profile({ files, address: 'web2' })).to.include({ host: 'web2', port: 22 });
  });

  it('keep the built-in client under the defaults of Ansible and of Debian', () => {
    const files = { 'etc/ssh_config': 'Host *\n SendEnv LANG LC_*\n HashKnownHosts yes\n GSSAPIAuthentication yes\n' };
    const { environment, trust } = profile({ files, first: '-C -o ControlMaster=auto -o ControlPersist=60s' });
    expect([environment, trust.hashesNames]).to.deep.equal([{ LC_TIME: 'C' }, true]);
  });

  it('never offer an algorithm that the options leave out', () => {
    const { algorithms } = profile({ last: '-o KexAlgorithms=-diffie-*,ecdh-* -o Ciphers=aes256-ctr,3des-cbc' });
    expect(algorithms.kex).to.deep.equal(['curve25519-sha256', 'curve25519-sha256@libssh.org']);
    expect(algorithms.cipher).to.deep.equal(['aes256-ctr']);
  });

  it('let the first value switch off what a later one asks for', () => {
    expect(profile({ last: '-o ProxyJump=none', files: { '.ssh/config': 'ProxyJump bastion' } }).host).to.equal('web1');
  });

  for (const [settings, reason] of [
    [{ last: '-J bastion' }, 'have -J'],
    [{ last: '-o "ProxyCommand=nc %h %p"' }, 'ProxyCommand'],
    [{ last: '-o ForwardAgent=yes' }, 'ForwardAgent'],
    [{ last: '-o CheckHostIP=yes' }, 'CheckHostIP'],
    [{ last: '-o RevokedHostKeys=/revoked' }, 'RevokedHostKeys'],
    [{ last: '-o AnOptionOfTomorrow=no' }, 'AnOptionOfTomorrow'],
    [{ last: '-o StrictHostKeyChecking=maybe' }, 'StrictHostKeyChecking'],
    [{ last: '-o UserKnownHostsFile=~/%h' }, 'must be expanded'],
    [{ last: '-o Ciphers=3des-cbc' }, 'Ciphers allows nothing'],
    [{ last: '-F /no/such/file' }, 'cannot be read'],
    [{ address: '-oProxyCommand=x' }, 'address'],
    [{ files: { '.ssh/config': 'Match user me\n Port 2' } }, 'Match'],
    [{ files: { '.ssh/config': 'Include config' } }, 'Include'],
    [{ files: { '.ssh/id_ed25519-cert.pub': '' } }, 'certificate'],
  ] as const) {
    it(`need the system's ssh for ${JSON.stringify(settings)}`, () => {
      expect(() => profile(settings)).to.throw(NeedsSystemSsh, reason);
    });
  }
});
