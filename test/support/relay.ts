import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** Carries TCP to a port on loopback or in a test's own network, and fails as a network does. */
export class Relay {
  port = 0;
  /** Each way takes half of it. */
  roundTripMs = 0;
  /** Connections accepted so far. */
  connections = 0;
  /** Closes new connections at once, as a host does that is not up yet. */
  refusing = false;
  /** Sees each chunk before it is passed on, and may call `cut` or `silence` to lose it. */
  onChunk: ((direction: 'to host' | 'from host', chunk: Buffer) => void) | undefined;
  private readonly sockets = new Set<Socket>();
  private readonly silenced = new WeakSet<Socket>();
  private readonly server = createServer({ noDelay: true, allowHalfOpen: true });

  static async start(address: string, port: number, ownAddress = address) {
    const relay = new Relay();
    relay.server.on('connection', (client) => relay.accept(client, address, port));
    await once(relay.server.listen(0, ownAddress).unref(), 'listening');
    relay.port = (relay.server.address() as AddressInfo).port;
    return relay;
  }

  /** Closes the open connections at both ends. New ones work. */
  cut() {
    for (const socket of this.sockets) socket.destroy();
  }

  /** Passes nothing more on the open connections, and tells neither end. New ones work. */
  silence() {
    for (const socket of this.sockets) this.silenced.add(socket);
  }

  /** Cuts the open connections, and stops listening. */
  stop() {
    this.server.close();
    this.cut();
  }

  private accept(client: Socket, host: string, port: number) {
    this.connections++;
    if (this.refusing) return void client.destroy();
    const server = connect({ host, port, noDelay: true, allowHalfOpen: true });
    this.carry(client, server, 'to host');
    this.carry(server, client, 'from host');
  }

  private carry(from: Socket, to: Socket, direction: 'to host' | 'from host') {
    const pass = (action: () => void) => {
      if (this.silenced.has(from)) return;
      if (this.roundTripMs === 0) action();
      else setTimeout(action, this.roundTripMs / 2);
    };
    this.sockets.add(from);
    from.on('data', (chunk) => {
      this.onChunk?.(direction, chunk);
      pass(() => to.write(chunk));
    });
    from.on('end', () => pass(() => to.end()));
    from.on('error', () => pass(() => to.destroy()));
    from.on('close', () => this.sockets.delete(from));
  }
}
