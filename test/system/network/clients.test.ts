import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { ModuleHost } from '../../support/module.js';
import { temporaryFolder } from '../../support/project.js';
import { startWebSite } from '../../support/web-site.js';

const pathOf = (program: string) => execFileSync('sh', ['-c', `command -v ${program}`], { encoding: 'utf8' }).trim();

/** A `PATH` of BusyBox's applets, and of one client that notes its arguments in the file `argv`. */
function hostWith(client: 'curl' | 'wget' | 'python3' | 'busybox' | 'none') {
  const folder = temporaryFolder();
  const busybox = pathOf('busybox');
  const applets = execFileSync(busybox, ['--list'], { encoding: 'utf8' }).trim().split('\n');
  for (const applet of applets.filter((name) => name !== 'wget')) symlinkSync(busybox, join(folder, applet));
  if (client !== 'none') {
    const real = client === 'busybox' ? `${busybox} wget` : client === 'python3' ? '/usr/bin/python3' : pathOf(client);
    const script = `#!/bin/sh\necho "$*" >>${folder}/argv\nexec ${real} "$@"\n`;
    writeFileSync(join(folder, client === 'busybox' ? 'wget' : client), script, { mode: 0o755 });
  }
  return { environment: { PATH: folder }, argv: () => readFileSync(join(folder, 'argv'), 'utf8') };
}

describe('requests from a host', () => {
  const host = new ModuleHost();
  let site: Awaited<ReturnType<typeof startWebSite>>;
  const at = (path: string) => site.variables.base + path;
  before(async () => (site = await startWebSite()));
  after(() => Promise.all([host.close(), site.close()]));

  for (const client of ['curl', 'wget', 'python3', 'busybox'] as const) {
    it(`${client}: a download follows a redirect, converges, and leaves no temporary file`, async () => {
      const [folder, work, options] = [temporaryFolder(), temporaryFolder(), hostWith(client)];
      const args = { url: at('/redirect/302?to=/files/a'), dest: `${folder}/-a b`, tmp_dest: work };

      const first = await host.call('get_url', args, options);
      const second = await host.call('get_url', args, options);

      expect(first.result).to.include({ changed: true, status_code: 200 });
      expect(second.result).to.include({ changed: false, status_code: 304 });
      expect([readFileSync(args.dest, 'utf8'), readdirSync(work)]).to.deep.equal(['hello\n', []]);
    });

    it(`${client}: a proxy is used, unless use_proxy is off`, async () => {
      const options = { environment: { ...hostWith(client).environment, HTTP_PROXY: site.variables.base } };
      // Only the proxy can answer this, since the port itself speaks TLS.
      const url = `${site.variables.secure.replace('https', 'http')}/text`;

      const calls = await Promise.all([true, false].map((use_proxy) => host.call('uri', { url, use_proxy }, options)));

      expect(calls.map(({ result }) => result.status)).to.deep.equal([200, -1]);
    });

    it(`${client}: a download that is cut short, missing or not as summed leaves the old file`, async () => {
      const [folder, options] = [temporaryFolder(), hostWith(client)];
      const args = { dest: `${folder}/a`, tmp_dest: folder };
      writeFileSync(args.dest, 'old');

      const messages = [];
      for (const more of [{ url: at('/cut') }, { url: at('/missing') }, { url: at('/text'), checksum: 'sha256:00' }]) {
        messages.push((await host.call('get_url', { ...args, ...more }, options)).result.msg);
      }

      expect(messages.join('\n')).to.match(/Incomplete read.*\nRequest failed\nThe checksum for .* did not match 00/);
      expect([readFileSync(args.dest, 'utf8'), readdirSync(folder)]).to.deep.equal(['old', ['a']]);
    });
  }

  for (const client of ['curl', 'wget', 'python3'] as const) {
    it(`${client}: passwords, headers, bodies and URLs arrive, and are in no argv`, async () => {
      const options = hostWith(client);
      const headers = { 'X-Token': 'hush "1" \\' };
      const login = { user: 'ann', password: 'hush2', force_basic_auth: true };

      const { result } = await host.call(
        'uri',
        { url: at('/echo?hush3'), method: 'PUT', body: 'hush4', headers, ...login },
        options,
      );

      expect(result.json).to.include({
        method: 'PUT',
        body: 'hush4',
        'x-token': headers['X-Token'],
        authorization: `Basic ${btoa('ann:hush2')}`,
      });
      expect(options.argv()).not.to.match(/hush|Basic \w/);
    });

    it(`${client}: a challenge is answered, and a certificate is checked`, async () => {
      const options = hostWith(client);
      const { secure, ca } = site.variables;

      const statuses = [];
      for (const args of [
        { url: at('/digest').replace('//', '//ann:secret@') },
        { url: secure, ca_path: ca },
        { url: secure },
      ]) {
        statuses.push((await host.call('uri', args, options)).result.status);
      }

      expect(statuses).to.deep.equal([200, 200, -1]);
    });
  }

  it('BusyBox’s wget is not given a secret, and curl is named instead', async () => {
    const options = hostWith('busybox');

    const { result } = await host.call('uri', { url: at('/echo'), headers: { 'X-Token': 'hush' } }, options);

    expect(result.msg).to.match(/sending headers or credentials needs "curl" or GNU "wget"/);
    expect(options.argv()).not.to.contain('hush');
  });

  it('a host with neither a client nor Python is told which programs it lacks', async () => {
    const { result } = await host.call('uri', { url: at('/text') }, hostWith('none'));

    expect(result.msg).to.match(/neither "curl" nor "wget"/);
  });

  it('a response that is stored is also read as JSON', async () => {
    const { result } = await host.call('uri', { url: at('/echo'), dest: `${temporaryFolder()}/a` });

    expect(result.json).to.include({ method: 'GET' });
  });

  it('a Unix socket can be asked', async () => {
    const { result } = await host.call('uri', {
      url: at('/text/202'),
      unix_socket: site.variables.socket,
      status_code: 202,
    });

    expect(result).to.include({ failed: false, status: 202 });
  });

  it('a login is taken from the file that NETRC names, unless use_netrc is off', async () => {
    const environment = { NETRC: join(temporaryFolder(), 'netrc') };
    writeFileSync(environment.NETRC, 'machine 127.0.0.1 login ann password secret\n');

    const calls = await Promise.all(
      [true, false].map((use_netrc) => host.call('uri', { url: at('/echo'), use_netrc }, { environment })),
    );

    expect(calls.map(({ result }) => result.json.authorization)).to.deep.equal([
      `Basic ${btoa('ann:secret')}`,
      undefined,
    ]);
  });

  it('a line break in a header is refused', async () => {
    const { result } = await host.call('uri', { url: at('/echo'), headers: { 'X-A': 'a\nX-B: b' } });

    expect(result).to.include({ failed: true, msg: 'Invalid header "X-A"' });
  });

  it('a redirect to a file of the host is not followed', async () => {
    const folder = temporaryFolder();
    writeFileSync(`${folder}/private`, 'hush');

    const { result } = await host.call('get_url', {
      url: at(`/redirect/302?to=file://${folder}/private`),
      dest: `${folder}/a`,
    });

    expect([result.status_code, existsSync(`${folder}/a`)]).to.deep.equal([302, false]);
  });

  it('a header of the response cannot set facts or end the task', async () => {
    const { result } = await host.call('uri', { url: at('/text?Ansible-Facts=x&Failed=true&Skipped=true') });

    expect(result).to.include({ failed: false }).and.not.to.have.any.keys('ansible_facts', 'skipped');
  });

  it('a fired get_url writes a file again that has the wanted checksum', async () => {
    const args = {
      url: at('/files/a'),
      dest: `${temporaryFolder()}/a`,
      checksum: 'md5:b1946ac92492d2347c6235b4d2611184',
    };
    await host.call('get_url', args);
    const before = statSync(args.dest).ino;

    await host.call('get_url', args, { reapply: true });

    expect(statSync(args.dest).ino).not.to.equal(before);
  });

  it('git reads no repository or version as an option', async () => {
    const dest = `${temporaryFolder()}/a`;

    const calls = await Promise.all(
      [{ repo: '--version' }, { repo: dest, version: '--help' }].map((args) => host.call('git', { ...args, dest })),
    );

    for (const { result } of calls) expect(result.msg).to.contain('must not start with "-"');
  });
});
