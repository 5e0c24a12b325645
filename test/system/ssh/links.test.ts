import { existsSync, readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { UnreachableError } from '../../../src/host/errors.js';
import { sh } from '../../../src/host/script.js';
import { eventually, Hosts, rejection, targetOf } from '../../support/hosts.js';
import { Project } from '../../support/project.js';
import type { Relay } from '../../support/relay.js';
import { freePort, Sshd } from '../../support/sshd.js';

for (const [client, choice] of [
  ['built-in', ''],
  ["system's", '-4'],
]) {
  describe(`a link of the ${client} SSH client`, () => {
    let sshd: Sshd;
    let relay: Relay;
    let hosts: Hosts;
    let variables: Record<string, string>;
    before(async () => (sshd = await Sshd.start()));
    beforeEach(async () => {
      [hosts, relay] = [new Hosts(), await sshd.relay()];
      variables = sshd.variables({ port: relay.port, sshArguments: choice });
    });
    afterEach(() => hosts.close());
    after(() => sshd.stop());

    it('that drops during an upload leaves no target and no temporary file', async () => {
      const { folder } = new Project();
      const script = sh`trap 'rm -f part' EXIT; cat > part && mv part whole`;
      relay.onChunk = () => existsSync(`${folder}/part`) && relay.cut();
      const options = { stdin: Buffer.alloc(30_000_000), cwd: folder, leavesNothing: true };
      expect(await rejection(hosts.access(variables).run(script, options))).to.be.instanceOf(UnreachableError);
      await eventually(() => readdirSync(folder).join() === 'inventory', 10);
    });

    it('that died in silence while it rested is made again before a command is sent', async () => {
      const sshArguments = `${choice} -o ServerAliveInterval=1 -o ServerAliveCountMax=2`;
      const watched = sshd.variables({ port: relay.port, sshArguments });
      await hosts.tell(watched);
      await sleep(2100);
      relay.silence();
      expect([await hosts.tell(watched), relay.connections]).to.deep.equal([sshd.user, 2]);
    });

    it('to a host that never speaks ends after the timeout', async () => {
      relay.onChunk = () => relay.silence();
      expect(await hosts.tell({ ...variables, ansible_timeout: '1' })).to.match(/^UnreachableError.*timed out/s);
    });

    it('to a closed port is tried as often as the retries say', async () => {
      const closed = sshd.variables({ port: await freePort(), sshArguments: choice });
      expect(await hosts.tell(closed)).to.match(/^UnreachableError.*Connection refused/);
      relay.onChunk = () => relay.connections === 1 && relay.silence();
      expect(await hosts.tell({ ...variables, ansible_timeout: '2', ansible_ssh_retries: '1' })).to.equal(sshd.user);
    });

    it('names MaxStartups when every handshake is dropped', async () => {
      relay.refusing = true;
      expect(await hosts.tell({ ...variables, ansible_timeout: '1' })).to.match(/^UnreachableError.*MaxStartups/s);
    });

    it('waits for an sshd that is restarting', async () => {
      const direct = sshd.variables({ sshArguments: choice });
      await hosts.tell(direct);
      await sshd.stopListening();
      await hosts.access(direct).disconnect();
      const [told] = await Promise.all([hosts.tell(direct), sleep(200).then(() => sshd.listen())]);
      expect(told).to.equal(sshd.user);
    });

    it('that is reset during a login still serves the command that waits for it', async () => {
      relay.onChunk = () => {
        relay.onChunk = undefined;
        hosts.pool.reset(targetOf(variables));
      };
      expect(await hosts.tell(variables)).to.equal(sshd.user);
    });

    it('that was made ahead is used, and made again if it has been lost since', async () => {
      const logins = sshd.logins();
      hosts.pool.connectAhead(targetOf(variables));
      expect([await hosts.tell(variables), relay.connections]).to.deep.equal([sshd.user, 1]);
      await hosts.access(variables).disconnect();
      hosts.pool.connectAhead(targetOf(variables));
      await eventually(() => sshd.logins() === logins + 2);
      await sleep(500);
      relay.cut();
      expect(await hosts.tell(variables)).to.equal(sshd.user);
    });
  });
}
