import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../errors/user-error.js';
import { slug } from '../scenario/platforms.js';
import type { Platform, PlatformNetwork } from '../scenario/scenario.js';
import { awaitBoot, bootOf } from './boot.js';
import type { Engine } from './engine.js';
import { obtainImage, type Image, type ImageContext } from './image.js';
import { findContainers, labelFlags, LABELS, type Labels } from './labels.js';

export type Container = Pick<Labels, 'container' | 'host' | 'origin' | 'image'>;
export type Identity = Pick<Labels, 'scenario' | 'run' | 'owner'>;
type Context = Pick<ImageContext, 'workFolder' | 'signal' | 'say'>;

const LONGEST_HOSTNAME = 63;

/** The containers and networks of one run of one scenario. Their names hold the run, so no two runs collide. */
export class ContainerGroup {
  private scratchCount = 0;

  constructor(
    readonly engine: Engine,
    private readonly identity: Identity,
  ) {}

  containersOf(platforms: readonly Platform[]): Container[] {
    return platforms.map((platform, at) => this.containerOf(platform, at));
  }

  /** Starts all platforms side by side. On a failure it lets the others settle, so that `remove` finds them all. */
  async create(platforms: readonly Platform[], context: Context): Promise<void> {
    const networks = new Map(
      platforms.flatMap((platform) => platform.networks).map((network) => [network.name, network]),
    );
    for (const network of networks.values()) {
      const words = ['network', 'create', ...labelFlags(this.identity), ...network.options, this.nameOf(network.name)];
      await this.engine.run(`create the network ${network.name}`, words);
    }
    const images = new Map<string, Promise<Image>>();
    const imageContext = { ...context, engine: this.engine, scratchFlags: () => this.scratchFlags() };
    const outcomes = await Promise.allSettled(
      platforms.map(async (platform, at) => {
        const key = platform.build || platform.command === 'image' ? `platform ${platform.name}` : platform.image;
        const image = images.get(key) ?? obtainImage(platform, imageContext);
        images.set(key, image);
        await this.start(platform, this.containerOf(platform, at), await image, context);
      }),
    );
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  }

  /** Gives the number of containers that it removed. */
  async remove(): Promise<number> {
    const { engine, identity } = this;
    const names = (await findContainers(engine, 'run', identity.run)).map(({ container }) => container);
    if (names.length > 0) await engine.run('remove the containers', ['rm', '--force', '--volumes', ...names]);
    const filter = `--filter=label=${LABELS.run}=${identity.run}`;
    const networks = (await engine.run('list networks', ['network', 'ls', '--quiet', filter]))
      .split('\n')
      .filter(Boolean);
    if (networks.length > 0) await engine.run('remove the networks', ['network', 'rm', ...networks]);
    return names.length;
  }

  private async start(platform: Platform, planned: Container, image: Image, context: Context): Promise<void> {
    const { engine } = this;
    const { container } = planned;
    const [boot, what] = [bootOf(platform, image, engine), `${platform.name} (${platform.image})`];
    const [first, ...others] = platform.networks;
    context.signal.throwIfAborted();
    await engine.run(`create a container for ${what}`, [
      'create',
      `--name=${container}`,
      '--stop-timeout=0',
      `--hostname=${platform.hostname ?? hostnameOf(platform.name)}`,
      ...boot.flags,
      ...platform.options.flatMap(({ words }) => words),
      ...environmentFlags(platform, join(context.workFolder, `${container}.env`)),
      ...(first ? [`--network=${this.nameOf(first.name)}`, ...joinFlags(platform, first, '--network-alias')] : []),
      ...labelFlags({ ...this.identity, ...planned }),
      '--',
      image.name,
      ...boot.command,
    ]);
    for (const network of others) {
      const words = [
        'network',
        'connect',
        ...joinFlags(platform, network, '--alias'),
        this.nameOf(network.name),
        container,
      ];
      await engine.run(`join ${what} to ${network.name}`, words);
    }
    await engine.run(`boot ${what}`, ['start', container]);
    await awaitBoot(engine, container, what, boot, context.signal);
    context.say(`${what} is up${boot.isSystemd ? ', with systemd' : ''}`);
  }

  private containerOf({ name, origin, image }: Platform, index: number): Container {
    return { container: this.nameOf(`${index + 1}-${name}`), host: name, origin, image };
  }

  private scratchFlags(): string[] {
    const container = this.nameOf(`probe-${++this.scratchCount}`);
    return [`--name=${container}`, ...labelFlags({ ...this.identity, container })];
  }

  private nameOf(part: string): string {
    return `conn3x-test-${this.identity.run}-${slug(part)}`;
  }
}

function hostnameOf(name: string): string {
  return name.split('.').map(slug).filter(Boolean).join('.').slice(0, LONGEST_HOSTNAME) || 'instance';
}

function joinFlags({ name }: Platform, { address, address6, aliases }: PlatformNetwork, aliasFlag: string): string[] {
  return [
    ...(address ? [`--ip=${address}`] : []),
    ...(address6 ? [`--ip6=${address6}`] : []),
    ...[name, ...aliases].map((alias) => `${aliasFlag}=${alias}`),
  ];
}

/** Through a file, since values may be secret. */
function environmentFlags({ name, environment }: Platform, path: string): string[] {
  const lines = Object.entries(environment).map(([key, value]) => {
    if (value.includes('\n')) throw new UserError(`the variable ${key} of the platform ${name} has more than one line`);
    return `${key}=${value}\n`;
  });
  if (lines.length === 0) return [];
  writeFileSync(path, lines.join(''), { mode: 0o600 });
  return [`--env-file=${path}`];
}
