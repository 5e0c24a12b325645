import { expect } from 'chai';
import { targetOf } from '../support/hosts.js';

describe('a target', () => {
  it('takes a variable over a keyword, and a keyword over a setting', () => {
    const [keywords, settings] = [{ remoteUser: 'keyword' }, { remoteUser: 'setting' }];
    const users = [
      targetOf({ ansible_user: 'variable' }, { keywords, settings }),
      targetOf({}, { keywords, settings }),
      targetOf({}, { settings }),
    ].map(({ user }) => user);
    expect(users).to.deep.equal(['variable', 'keyword', 'setting']);
  });

  it('does not become the user who logged in', () => {
    const keywords = { become: true };
    expect(targetOf({ ansible_user: 'root' }, { keywords }).become).to.equal(undefined);
    expect(targetOf({ ansible_user: 'deploy' }, { keywords }).become).to.include({ method: 'sudo', user: 'root' });
  });

  it('names a connection or a become method that we lack', () => {
    expect(() => targetOf({ ansible_shell_type: 'powershell' })).to.throw('type "powershell" is not supported');
    expect(() => targetOf({ ansible_connection: 'winrm' })).to.throw('the connection "winrm" is not supported');
    expect(() => targetOf({ ansible_become: true, ansible_become_method: 'pbrun' })).to.throw('method "pbrun" is not');
  });

  it('refuses a variable of the wrong type without showing it', () => {
    expect(() => targetOf({ ansible_port: 'secret' })).to.throw(/^ansible_port must be a whole number$/);
    expect(() => targetOf({ ansible_password: ['secret'] })).to.throw(/^ansible_password must be a single value/);
  });
});
