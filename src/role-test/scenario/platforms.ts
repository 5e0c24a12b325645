import { basename } from 'node:path';
import { UserError } from '../../errors/user-error.js';
import type { TestRequest } from '../request.js';
import { barePlatform, containerDriver, type ContainerOption, type Platform, type Scenario } from './scenario.js';

type Flags = Pick<TestRequest, 'images' | 'engine' | 'network' | 'unprivileged'>;

/** With a flag about containers, they stand in for the instances of any other driver. */
export function wantsContainers({ driver }: Scenario, { images, engine, network, unprivileged }: Flags): boolean {
  return driver.kind === 'containers' || images.length > 0 || unprivileged || (engine ?? network) !== undefined;
}

/** Applies `--image`, `--network` and `--unprivileged`, with a warning for all that they take away. */
export function adaptPlatforms(scenario: Scenario, flags: Flags): Scenario {
  if (!wantsContainers(scenario, flags)) return scenario;
  const dropped = [...replaced(scenario), ...scenario.platforms.flatMap((platform) => droppedFrom(platform, flags))];
  return {
    ...scenario,
    platforms: scenario.platforms.flatMap((platform) => onImages(confined(platform, flags), flags.images)),
    warnings: [...scenario.warnings, ...scenario.platformWarnings, ...dropped.map((message) => ({ message }))],
  };
}

/** For a scenario that has no platforms, and names its instances in an inventory. */
export function platformsOfHosts(hosts: readonly string[], flags: Flags): Platform[] {
  const [image = '', ...others] = flags.images;
  if (others.length > 0) throw new UserError('a scenario with no platforms takes only one --image');
  return (hosts.length > 0 ? hosts : ['instance']).map((name) => confined(barePlatform(name, image), flags));
}

function replaced({ driver, playbooks }: Scenario): string[] {
  const own = [playbooks.create, playbooks.destroy].filter((path) => path !== undefined).map((path) => basename(path));
  const notRun = `the scenario's ${own.join(' and ')} ${own.length > 1 ? 'are' : 'is'} not run`;
  if (containerDriver({ driver })) return own.length > 0 ? [`${notRun}: the containers are made from "platforms"`] : [];
  return [`containers stand in for the instances of the driver "${driver.name}"${own.length > 0 ? `; ${notRun}` : ''}`];
}

/** Text that can be part of the name of a container or a host. */
export function slug(text: string): string {
  return text.replace(/[^a-z\d]+/gi, '-').replace(/^-|-$/g, '');
}

function confined(platform: Platform, { network, unprivileged }: Flags): Platform {
  const options = platform.options.filter(({ isPrivileged }) => !(unprivileged && isPrivileged));
  if (network === undefined) return { ...platform, options };
  const chosen = { written: network, words: [`--network=${network}`], isPrivileged: false, isOfNetwork: true };
  return { ...platform, options: [...options.filter(({ isOfNetwork }) => !isOfNetwork), chosen], networks: [] };
}

function droppedFrom({ name, options, networks }: Platform, { network, unprivileged }: Flags): string[] {
  const listed = (isDropped: (option: ContainerOption) => boolean): string[] =>
    options.filter(isDropped).map(({ written }) => written);
  const privileges = listed(({ isPrivileged }) => unprivileged && isPrivileged);
  const ofNetwork = [
    ...listed(({ isOfNetwork, isPrivileged }) => isOfNetwork && !(unprivileged && isPrivileged)),
    ...networks.map((joined) => `networks: ${joined.name}`),
  ];
  return [
    ...(privileges.length > 0 ? [`--unprivileged dropped from ${name}: ${privileges.join('; ')}`] : []),
    ...(ofNetwork.length > 0 && network !== undefined
      ? [`--network dropped from ${name}: ${ofNetwork.join('; ')}`]
      : []),
  ];
}

/** An image that was named is used as it is: the scenario's Dockerfile and the image's own command were for another. */
function onImages(platform: Platform, images: readonly string[]): Platform[] {
  if (images.length === 0) return [platform];
  const short = images.map((image) => slug(image.replace(/^.*\//, '')));
  const suffixes = new Set(short).size === images.length ? short : short.map((name, at) => `${name}-${at + 1}`);
  return images.map((image, at) => ({
    ...platform,
    name: images.length === 1 ? platform.name : `${platform.name}-${suffixes[at]}`,
    image,
    command: platform.command === 'image' ? undefined : platform.command,
    build: undefined,
    pulls: false,
  }));
}
