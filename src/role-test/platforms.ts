import type { TestRequest } from './request.js';
import type { ContainerOption, Platform, Scenario } from './scenario.js';

type Flags = Pick<TestRequest, 'images' | 'network' | 'unprivileged'>;

/** Applies `--image`, `--network` and `--unprivileged`, with a warning for all that they take away. */
export function adaptPlatforms(scenario: Scenario, flags: Flags): Scenario {
  const dropped = scenario.platforms.flatMap((platform) => droppedFrom(platform, flags));
  return {
    ...scenario,
    platforms: scenario.platforms.flatMap((platform) => onImages(confined(platform, flags), flags.images)),
    warnings: [...scenario.warnings, ...dropped.map((message) => ({ message }))],
  };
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
