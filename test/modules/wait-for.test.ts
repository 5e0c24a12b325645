import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { expect } from 'chai';
import { ModuleHost } from '../support/module.js';
import { Project } from '../support/project.js';

describe('wait_for', () => {
  const host = new ModuleHost();
  after(() => host.close());

  async function listen(greet: (socket: Socket) => void = () => {}) {
    const server = createServer((socket) => greet(socket.on('error', () => {}).resume())).unref();
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return { server, port: (server.address() as AddressInfo).port };
  }

  it('sees text arrive in a file', async () => {
    const project = new Project();
    const waiting = host.call('wait_for', { path: project.path('log'), search_regex: '^up (?P<n>\\d+)(x)?' });
    setTimeout(() => project.write({ log: 'starting\nup 7\n' }), 50);

    expect((await waiting).result).to.deep.include({ match_groups: ['7', null], match_groupdict: { n: '7' } });
  });

  it('fails with the message of the task when time is up', async () => {
    const { result } = await host.call('wait_for', { path: '/', state: 'absent', timeout: 0, msg: 'still there' });

    expect(result).to.include({ failed: true, msg: 'still there' });
  });

  for (const connection of ['local', 'ssh']) {
    // Only the choice of probe depends on this. The commands run on this machine either way.
    const options = { target: () => ({ ...host.task().target(), connection }) };

    describe(`from ${connection === 'local' ? 'the controller' : 'a shell'}`, () => {
      it('tells an open port from a closed one', async () => {
        const { server, port } = await listen();
        const fails = async (state) =>
          (await host.call('wait_for', { port, state, timeout: 0 }, options)).result.failed;
        const whileOpen = [await fails('started'), await fails('stopped')];
        server.close();

        expect([whileOpen, [await fails('started'), await fails('stopped')]]).to.deep.equal([
          [false, true],
          [true, false],
        ]);
      });

      it('reads on past a greeting that does not match', async () => {
        const { server, port } = await listen((socket) => {
          socket.write('wait\n');
          setTimeout(() => socket.end('ready 5\n'), 50);
        });
        const { result } = await host.call('wait_for', { port, search_regex: '^ready (\\d)' }, options);
        server.close();

        expect(result.match_groups).to.deep.equal(['5']);
      });
    });
  }

  it('drained counts the connections that are not excluded [needs getent]', async () => {
    const { server, port } = await listen();
    const client = connect(port, '127.0.0.1');
    await once(client, 'connect');
    const args = { port, state: 'drained', timeout: 0 };
    const busy = await host.call('wait_for', args);
    const excused = await host.call('wait_for', { ...args, exclude_hosts: ['localhost'] });
    client.destroy();
    server.close();

    expect(busy.result.msg).to.equal(`Timeout when waiting for 127.0.0.1:${port} to drain`);
    expect(excused.result.failed).to.equal(false);
  });
});
