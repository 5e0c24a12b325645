import { execFileSync } from 'node:child_process';
import { localShell } from '../../host/local-shell.js';
import { followsTheShellRules } from '../../host/shell-rules.js';
import { Hosts } from '../../support/hosts.js';
import { temporaryFolder } from '../../support/project.js';
import { Sshd } from '../../support/sshd.js';

describe('the persistent shell, with nothing but BusyBox', () => {
  const applets = temporaryFolder();
  before(() => execFileSync('busybox', ['--install', '-s', applets]));
  const { host, reset } = localShell([`${applets}/sh`], () => ({ PATH: applets }));
  followsTheShellRules(host);
  after(reset);
});

for (const [client, sshArguments] of [
  ['built-in', ''],
  ["system's", '-4'],
]) {
  describe(`the persistent shell, through the ${client} SSH client`, () => {
    const hosts = new Hosts();
    let sshd: Sshd;
    before(async () => (sshd = await Sshd.start()));
    followsTheShellRules((options) => hosts.access(sshd.variables({ sshArguments }), options));
    after(() => hosts.close().then(() => sshd.stop()));
  });
}
