import { appendFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildImage, exactImage } from './images.js';
import { type Network, uniqueName } from './network.js';
import { attempt, type Finished, output } from './programs.js';
import { IMAGES, LAB_USER } from './recipe.js';

export interface ContainerOptions {
  /** One of `IMAGES`. The default has no Python. */
  readonly image?: string;
  /** Joins this namespace and accepts its key for root and `LAB_USER`. Without one there is only a private loopback. */
  readonly network?: Network;
  /** The port of sshd. Containers in one namespace need one each. */
  readonly port?: number;
  /** Runs this as process 1, in place of systemd. */
  readonly init?: readonly string[];
  /** More options for `podman run`, such as `--hostname=web1`. */
  readonly podmanOptions?: readonly string[];
}

const BOOT_SECONDS = 90;

/** Builds the image if need be, starts an unprivileged container, and waits until it has booted. */
export async function startContainer(options: ContainerOptions = {}): Promise<Container> {
  const { image = IMAGES.debian, network, port = 22, init, podmanOptions = [] } = options;
  await buildImage(image);
  const container = new Container(uniqueName(), network, port);
  const setUp = network ? sshSetUp(network, port) : '';
  try {
    await output([
      'podman',
      'run',
      '--detach',
      `--name=${container.name}`,
      `--systemd=${init ? 'false' : 'always'}`,
      `--network=${network ? `ns:${network.path}` : 'none'}`,
      ...podmanOptions,
      exactImage(image),
      'sh',
      '-ec',
      `${setUp}\nexec "$@"`,
      'sh',
      ...(init ?? ['/sbin/init']),
    ]);
    if (!init) await container.waitForBoot();
    if (network) await trustHostKey(container, network);
  } catch (error) {
    await container.remove();
    throw error;
  }
  return container;
}

export class Container {
  constructor(
    readonly name: string,
    readonly network: Network | undefined,
    readonly port: number,
  ) {}

  /** Runs a script as root and gives its output. Throws if any of its commands fails. */
  exec(script: string, stdin?: string | Buffer): Promise<string> {
    return output(['podman', 'exec', '--interactive', this.name, 'sh', '-ec', script], stdin);
  }

  /** Runs a script as root, whatever its exit code. */
  attempt(script: string): Promise<Finished> {
    return attempt(['podman', 'exec', this.name, 'sh', '-c', script]);
  }

  /** A line of an INI inventory: over SSH as `user` if the container has a network, else through podman as root. */
  inventoryLine(hostName: string, user = LAB_USER, port = this.port): string {
    if (!this.network) return `${hostName} ansible_connection=containers.podman.podman ansible_host=${this.name}`;
    return [
      `${hostName} ansible_host=${this.network.address} ansible_port=${port} ansible_user=${user}`,
      `ansible_ssh_private_key_file=${this.network.keyFile}`,
      `ansible_ssh_common_args='-o UserKnownHostsFile=${this.network.knownHostsFile}'`,
    ].join(' ');
  }

  async waitForBoot(): Promise<void> {
    const deadline = Date.now() + BOOT_SECONDS * 1000;
    for (;;) {
      // Until systemd listens, this fails at once instead of waiting.
      const { stdout, stderr } = await this.attempt(`timeout ${BOOT_SECONDS} systemctl is-system-running --wait`);
      if (/^(running|degraded)$/m.test(stdout)) return;
      if (Date.now() > deadline) throw new Error(`${this.name} did not boot: ${stdout}${stderr}`);
      await sleep(100);
    }
  }

  async remove(): Promise<void> {
    await output(['podman', 'rm', '--force', '--ignore', '--time=0', this.name]);
  }
}

function sshSetUp(network: Network, port: number): string {
  return `
    echo 'Port ${port}' > /etc/ssh/sshd_config.d/port.conf
    for home in /root /home/${LAB_USER}; do
      mkdir -p -m 700 $home/.ssh
      echo '${network.publicKey}' > $home/.ssh/authorized_keys
      chown -R "$(stat -c %u:%g $home)" $home/.ssh
    done`;
}

async function trustHostKey(container: Container, network: Network): Promise<void> {
  const host = container.port === 22 ? network.address : `[${network.address}]:${container.port}`;
  const keys = await container.exec('cat /etc/ssh/ssh_host_*_key.pub');
  await appendFile(network.knownHostsFile, keys.replaceAll(/^(?=.)/gm, `${host} `));
}
