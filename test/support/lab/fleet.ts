import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { type Project, ROOT } from '../project.js';
import { type Container, startContainer } from './container.js';
import { createNamespace, createNetwork, type Network } from './network.js';
import { output } from './programs.js';
import { IMAGES, LAB_USER } from './recipe.js';

export interface FleetOptions {
  readonly size?: number;
  readonly image?: string;
}

const SLOW = { host: 'node2', port: 2222, roundTripMs: 40 };
const OTHER_LOGIN = { host: 'node3', user: 'ops' };
// Reserved for documentation, and routed nowhere outside the fleet's namespaces.
const SUBNET = '192.0.2';

/**
 * SSH hosts named node1, node2 and so on, each a container with its own disk, users, systemd and address. They reach
 * each other and the controller, and nothing else. node2 is behind a slow link. node3 is logged in to as `ops`, and
 * the others as `LAB_USER`; both may use sudo.
 */
export class Fleet {
  readonly names: string[];
  private readonly containers = new Map<string, Container>();
  private readonly cleanUps: (() => unknown)[] = [];

  private constructor(
    /** The controller's. */
    readonly network: Network,
    size: number,
  ) {
    this.names = Array.from({ length: size }, (_, index) => `node${index + 1}`);
    this.cleanUps.push(() => network.remove());
  }

  static async start({ size = 5, image = IMAGES.python }: FleetOptions = {}): Promise<Fleet> {
    const fleet = new Fleet(await createNetwork(), size);
    try {
      await ip(fleet.network, 'link add switch up type bridge', `address add ${SUBNET}.254/24 dev switch`);
      const started = await Promise.allSettled(fleet.names.map((name) => fleet.add(name, image)));
      for (const result of started) if (result.status === 'rejected') throw result.reason;
    } catch (error) {
      await fleet.remove();
      throw error;
    }
    return fleet;
  }

  /** An INI inventory with all hosts in the group `fleet`. */
  get inventory(): string {
    const lineOf = (name: string) =>
      this.host(name).inventoryLine(name, this.loginOf(name), name === SLOW.host ? SLOW.port : 22);
    return ['[fleet]', ...this.names.map(lineOf), ''].join('\n');
  }

  host(name: string): Container {
    const container = this.containers.get(name);
    if (container === undefined) throw new Error(`the fleet has no ${name}`);
    return container;
  }

  loginOf(name: string): string {
    return name === OTHER_LOGIN.host ? OTHER_LOGIN.user : LAB_USER;
  }

  /** What a script prints on each host, as root. */
  async exec(script: string): Promise<Record<string, string>> {
    const entryOf = async (name: string) => [name, (await this.host(name).exec(script)).trim()];
    return Object.fromEntries(await Promise.all(this.names.map(entryOf)));
  }

  /** Starts the playbook command on the fleet's controller, as `Project.start` does. */
  play(project: Project, args = ['site.yml'], env = {}) {
    project.write({ inventory: this.inventory });
    return project.start(['-i', 'inventory', ...args], { env, prefix: [...this.network.prefix] });
  }

  async remove(): Promise<void> {
    await Promise.all([...this.containers.values()].map((container) => container.remove()));
    for (const cleanUp of this.cleanUps.splice(0).reverse()) await cleanUp();
  }

  private async add(name: string, image: string): Promise<void> {
    const namespace = await createNamespace();
    this.cleanUps.push(namespace.remove);
    const network = { ...this.network, ...namespace, address: `${SUBNET}.${this.names.indexOf(name) + 1}` };
    await ip(this.network, `link add ${name} up master switch type veth peer eth0 netns ${network.name}`);
    await ip(network, `address add ${network.address}/24 dev eth0`, 'link set eth0 up');
    // As on a real host, root sees the processes of other users, which userdel and usermod look for.
    const podmanOptions = [`--hostname=${name}`, `--add-host=${name}:${network.address}`, '--cap-add=SYS_PTRACE'];
    const container = await startContainer({ image, network, podmanOptions });
    this.containers.set(name, container);
    if (name === OTHER_LOGIN.host) await container.exec(moveLogin(OTHER_LOGIN.user));
    if (name === SLOW.host) await this.startSlowLink(network);
  }

  private async startSlowLink({ prefix: [program = '', ...prefix] }: Network): Promise<void> {
    const relay = [process.execPath, join(ROOT, 'bench/slow-link'), `${SLOW.port}`, '22', `${SLOW.roundTripMs}`];
    const child = spawn(program, [...prefix, ...relay], { stdio: ['ignore', 'pipe', 'inherit'] });
    this.cleanUps.push(() => child.kill());
    await once(child.stdout, 'data');
  }
}

async function ip({ name }: Network, ...commands: string[]): Promise<void> {
  await output(['ip', '-n', name, '-batch', '-'], commands.join('\n'));
}

function moveLogin(user: string): string {
  return `
    useradd --create-home --shell /bin/sh ${user}
    mv /home/${LAB_USER}/.ssh /home/${user}
    chown -R ${user}: /home/${user}
    echo '${user} ALL=(ALL:ALL) NOPASSWD: ALL' > /etc/sudoers.d/${user}`;
}
