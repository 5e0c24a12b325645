import type { Controller, Operator } from '../transport/link.js';
import type { HostWriter } from './access.js';
import { Connection } from './connection.js';
import { HostAccess, type AccessOptions, type HostSide } from './host-access.js';
import { Links } from './links.js';
import { newShellToken } from './liveness.js';
import { Machine } from './machine.js';
import type { Target } from './target.js';

export type { AccessOptions, Rider } from './host-access.js';

/** Every connection of a run. Targets that log in alike share one. */
export class HostPool {
  private readonly connections = new Map<string, Connection>();
  private readonly machines = new Map<string, Machine>();
  private readonly keys = new WeakMap<Target, string>();
  /** Every shell of the run carries it, so it tells whether the run is still at work on a machine. */
  readonly token = newShellToken();
  private readonly links: Links;

  constructor(operator: Operator, controller: Controller) {
    this.links = new Links(operator, controller);
  }

  /** Connects only when a command is run. */
  access(target: Target, options: AccessOptions = {}): HostWriter {
    const session: HostSide['session'] = () => this.connectionTo(target).session(target.become);
    const releaseAccounts = (): Promise<void> => this.machineOf(target).releaseAccounts(session());
    const editLock: HostSide['editLock'] = (path) => this.machineOf(target).editLock(path);
    return new HostAccess({ session, releaseAccounts, editLock, reset: () => this.reset(target) }, options);
  }

  /** Logs in without waiting. It runs nothing, not even `become`, and a failure shows only once a task needs the host. */
  connectAhead(target: Target): void {
    this.connectionTo(target).prepare();
  }

  /** Drops the login and every `become` shell above it. Commands that other hosts are running there may end first. */
  reset(target: Target): void {
    this.connections.get(this.keyOf(target))?.reset();
  }

  async close(): Promise<void> {
    for (const connection of this.connections.values()) connection.close();
    await this.links.close();
  }

  private connectionTo(target: Target): Connection {
    const key = this.keyOf(target);
    let connection = this.connections.get(key);
    if (connection === undefined) {
      connection = new Connection(target, this.machineOf(target), this.token, () => this.links.to(target));
      this.connections.set(key, connection);
    }
    return connection;
  }

  private machineOf({ machineKey }: Target): Machine {
    const machine = this.machines.get(machineKey) ?? new Machine();
    this.machines.set(machineKey, machine);
    return machine;
  }

  private keyOf(target: Target): string {
    let key = this.keys.get(target);
    if (key === undefined) {
      key = JSON.stringify({ ...target, become: undefined, userKey: undefined });
      this.keys.set(target, key);
    }
    return key;
  }
}
