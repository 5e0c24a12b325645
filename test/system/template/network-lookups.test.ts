import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect } from 'chai';
import { Project, start } from '../../support/project.js';
import { FIXTURES } from '../../template/plugins/answers.js';
import { rendererIn } from '../../template/plugins/templater.js';

describe('lookups over the network', () => {
  const render = rendererIn();
  const project = new Project({
    '.netrc': 'machine other login a password b\nmachine 127.0.0.1\n login ann password "p w"\n',
  });
  const pem = project.path('app.pem');
  let servers: ReturnType<typeof start>;
  let [webPort, namePort] = ['', ''];

  before(async () => {
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=app.test -addext subjectAltName=DNS:app.test';
    execFileSync('openssl', [...request.split(' '), '-keyout', pem, '-out', pem], { stdio: 'ignore' });
    servers = start([process.execPath, join(FIXTURES, 'servers.mjs'), pem]);
    await once(servers.child.stdout, 'data');
    [webPort = '', namePort = ''] = servers.printed.stdout.match(/\d+/g) ?? [];
  });
  after(() => servers.child.kill());

  const url = (path: string, options = '') =>
    render(`{{ q('url', 'http://127.0.0.1:${webPort}${path}', use_proxy=false, ${options}) }}`);
  const dig = (terms: string) => render(`{{ q('dig', '@127.0.0.1', ${terms}, port=${namePort}) }}`);

  it('url gives lines or the whole text, and follows redirects unless told not to', () => {
    expect(url('/moved')).to.deep.equal(['one', 'two']);
    expect(url('/lines', 'split_lines=false')).to.deep.equal(['one\r\ntwo\n']);
    expect(() => url('/moved', "follow_redirects='none'")).to.throw('HTTP Error 30');
  });

  it('url sends headers as they are, and a password only when it is asked for or forced', () => {
    const login = `username='ann', password='a"b'`;
    expect(url('/echo', `headers={'X-Note': 'a "b"'}, ${login}`)).to.deep.equal(['ansible-httpget a "b" undefined']);
    expect(url('/private', login)).to.deep.equal(['ann:a"b']);
    expect(url('/echo', `force_basic_auth=true, ${login}`)).to.deep.equal([
      `ansible-httpget undefined Basic ${btoa('ann:a"b')}`,
    ]);
  });

  it('url answers a digest challenge, reads .netrc, and gives no password to another server', () => {
    const atHome = rendererIn(FIXTURES, { env: { HOME: project.folder } });
    expect(url('/digest', "username='ann', password='pw'")).to.deep.equal(['welcome']);
    expect(atHome(`{{ lookup('url', 'http://127.0.0.1:${webPort}/private') }}`)).to.equal('ann:p w');
    expect(url('/away', "username='ann', password='pw', force_basic_auth=true")).to.deep.equal([
      'ansible-httpget undefined undefined',
    ]);
  });

  it("url goes through the run's proxy, and checks the certificate behind it", () => {
    const proxy = `http://ann:pw@127.0.0.1:${webPort}`;
    const proxied = rendererIn(FIXTURES, { env: { http_proxy: proxy, HTTPS_PROXY: proxy, no_proxy: '127.0.0.1' } });
    const read = (address: string, options = '') => proxied(`{{ lookup('url', '${address}', ${options}) }}`);

    expect(read('http://app.test/a?b')).to.equal(`proxied http://app.test/a?b Basic ${btoa('ann:pw')}`);
    expect(read(`http://127.0.0.1:${webPort}/packed`)).to.equal('packed');
    expect(read('https://app.test/', `ca_path='${pem}'`)).to.equal('secure app.test');
    expect(read('https://app.test/', 'validate_certs=false')).to.equal('secure app.test');
    expect(() => read('https://app.test/')).to.throw('self-signed certificate');
    expect(() => read('https://other.test/', `ca_path='${pem}'`)).to.throw('does not match');
  });

  it('url gives up on a silent server', () => {
    expect(() => url('/silent', 'timeout=0.2')).to.throw('timed out');
  });

  it('url fails on an error status, and keeps the query out of the message', () => {
    expect(() => url('/absent?token=secret')).to.throw(/cannot read http:\/\/127.0.0.1:\d+\/absent: .*404/);
  });

  it('dig writes records as a zone file does', () => {
    expect(dig("'app.test', 'app.test/MX', 'app.test/TXT', '192.0.2.7/PTR'")).to.deep.equal([
      '192.0.2.7',
      '10 mail.test.',
      'hello',
      'mail.test.',
    ]);
  });

  it('dig tells a name that is absent from one without such a record', () => {
    expect(dig("'absent.test', 'app.test', 'qtype=AAAA'")).to.deep.equal(['NXDOMAIN', '']);
    expect(dig("'absent.test', real_empty=true")).to.deep.equal([]);
    expect(() => dig("'absent.test', fail_on_error=true")).to.throw('cannot look up absent.test');
  });
});
