import { inspect } from 'node:util';
import { expect } from 'chai';
import { ManagedContainer } from '../../support/lab/managed.js';

const SERVE_KEY = `apt-get install -y --no-install-recommends gpg gpg-agent curl debconf-utils
  export GNUPGHOME=/tmp/signer; mkdir -m 700 $GNUPGHOME /srv/www
  gpg --batch --passphrase '' --quick-gen-key sample ed25519
  gpg --armor --export >/srv/www/key.asc
  busybox httpd -p 127.0.0.1:8000 -h /srv/www
  mv /etc/apt/sources.list /etc/apt/debian.list; rm /etc/apt/trusted.gpg.d/*`;
const KEY_URL = 'http://127.0.0.1:8000/key.asc';
const SOURCES = '/etc/apt/sources.list.d';

describe("apt's sources, keys and answers", () => {
  const node = new ManagedContainer(
    { init: ['sleep', 'infinity'] },
    SERVE_KEY,
    new URL('sample-repository.sh', import.meta.url),
  );

  it('apt_repository adds a source, updates the cache, and removes the file with its last line', async () => {
    const repo = 'deb [trusted=yes]  file:/srv/extra ./';
    const witness = `cat ${SOURCES}/file_srv_extra.list; apt-cache pkgnames sample-extra`;
    expect(await node.converge('apt_repository', { repo }, witness)).to.equal(
      'deb [trusted=yes] file:/srv/extra ./\nsample-extra',
    );
    expect((await node.call('apt_repository', { repo, filename: 'other' })).roundTrips).to.equal(1);
    expect(await node.converge('apt_repository', { repo, state: 'absent' }, `ls ${SOURCES}`)).to.equal('sample.list');
  });

  it('apt_repository enables a source where it stands, and leaves the other lines as they are', async () => {
    await node.exec(
      `printf '#caf\\351\\n# deb http://a.test/ b  c # why\\ndeb  http://d.test/ e f' >${SOURCES}/hand.list`,
    );
    const args = { repo: 'deb http://a.test/ b c', update_cache: false };
    expect(await node.converge('apt_repository', args, `cat -v ${SOURCES}/hand.list`)).to.equal(
      '#cafM-i\ndeb http://a.test/ b  c # why\ndeb  http://d.test/ e f',
    );
    await node.exec(`rm ${SOURCES}/hand.list`);
  });

  it('apt_repository takes back a source that apt cannot use', async () => {
    const args = { repo: 'deb file:/srv/none ./', filename: 'sample', update_cache_retries: 1 };
    expect(await node.fail('apt_repository', args)).to.contain('Failed to update apt cache');
    expect(await node.exec(`cat ${SOURCES}/*`)).to.equal('deb [trusted=yes] file:/srv/sample ./');
  });

  it("deb822_repository writes Ansible's file and key, and removes both", async () => {
    const args = { name: 'My Repo_1', uris: 'http://a.test', suites: 'stable', by_hash: false, signed_by: KEY_URL };
    const witness = `cat ${SOURCES}/my-repo-1.sources; ls /etc/apt/keyrings`;
    expect((await node.converge('deb822_repository', args, witness)).split('\n')).to.deep.equal([
      'By-Hash: no',
      'X-Repolib-Name: My Repo_1',
      'Signed-By: /etc/apt/keyrings/my-repo-1.asc',
      'Suites: stable',
      'Types: deb',
      'URIs: http://a.test',
      'my-repo-1.asc',
    ]);
    expect(await node.converge('deb822_repository', { name: args.name, state: 'absent' }, witness)).to.equal('');
  });

  it('apt_key adds a key from an address, knows it by its id, and removes it', async () => {
    const witness = 'gpg --homedir /tmp/signer --show-keys /etc/apt/trusted.gpg | grep -c ^pub';
    expect(await node.converge('apt_key', { url: KEY_URL }, witness)).to.equal('1');
    const { key_id: id } = await node.succeed('apt_key', { file: '/srv/www/key.asc' });
    const { result, roundTrips } = await node.call('apt_key', { id: `0x${id.toLowerCase()}`, url: `${KEY_URL}.gone` });
    expect([result.failed, result.changed, roundTrips]).to.deep.equal([false, false, 1]);
    expect(await node.converge('apt_key', { id, state: 'absent' }, witness)).to.equal('0');
  });

  it('apt_key fails if the key is not the one that id names', async () => {
    const args = { id: 'ABCDEF12', url: KEY_URL, keyring: '/etc/apt/keyrings/other.gpg' };
    expect(await node.fail('apt_key', args)).to.contain('failed to add the key');
  });

  it('debconf sets and clears answers of each kind', async () => {
    for (const [vtype, value, stored] of [
      ['boolean', true, 'true'],
      ['multiselect', ['b', 'a'], 'a, b'],
      ['password', 'hush', 'hush'],
      ['password', '', ''],
    ] as const) {
      const args = { name: 'sample', question: `sample/${vtype}`, vtype, value };
      expect(
        await node.converge('debconf', args, `debconf-get-selections | grep ^sample.sample/${vtype} | cut -f4`),
      ).to.equal(stored);
    }
  });

  it('debconf gives the answer that it replaced', async () => {
    const { result } = await node.call('debconf', {
      name: 'debconf',
      question: 'debconf/priority',
      vtype: 'select',
      value: 'low',
    });
    expect(result.previous).to.deep.equal({ 'debconf/priority': 'high' });
  });

  it('debconf shows no password', async () => {
    const args = { name: 'sample', question: 'sample/secret', vtype: 'password', value: 'hush' };
    const { result, diffs } = await node.call('debconf', args, { wantsDiff: true });
    expect(result.changed).to.equal(true);
    expect(inspect([result, diffs], { depth: null })).not.to.contain('hush');
  });
});
