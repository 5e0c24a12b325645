import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { splitWords } from '../../values/shell-words.js';
import { displayPath } from '../../errors/position.js';
import { barePlatform, type Platform, type PlatformNetwork } from '../scenario/scenario.js';
import { readSource, type Section } from '../section.js';
import { BUILT_IN_NETWORKS, containerOptions, OPTION_KEYS } from './container-options.js';

const OWN_KEYS = [
  'name',
  'image',
  'hostname',
  'groups',
  'children',
  'command',
  'override_command',
  'env',
  'environment',
  'pre_build_image',
  'dockerfile',
  'buildargs',
  'pull',
  'registry',
  'networks',
  'docker_networks',
  // These say how Molecule's driver should go about it, and leave the container as it is.
  'systemd',
  'detach',
  'keep_volumes',
  'force_kill',
  'purge_networks',
  'networks_cli_compatible',
  'cache_from',
  'restart_retries',
  'stop_signal',
  'kill_signal',
  'container_default_behavior',
  'command_handling',
  'pkg_extras',
];

const RANGE_KEYS = ['subnet', 'gateway', 'iprange'];

/** Under another driver than that of containers, most keys are for its `create.yml` and mean nothing here. */
export function readPlatforms(config: Section, folder: string, areContainers: boolean): Platform[] {
  const sections = config.sections('platforms');
  const definitions = areContainers ? sections.flatMap((platform) => platform.sections('docker_networks')) : [];
  const names = new Set<string>();
  return sections.map((section) => {
    const name = section.requiredText('name', 'a platform');
    if (names.has(name)) throw section.fault('name', `two platforms are named "${name}"`);
    names.add(name);
    return {
      ...barePlatform(name, imageOf(section)),
      groups: section.texts('groups'),
      children: section.texts('children'),
      hostname: typeof section.value('hostname') === 'boolean' ? undefined : section.text('hostname'),
      ...(areContainers ? readContainer(section, folder, definitions) : {}),
    };
  });
}

function imageOf(platform: Section): string {
  const [image, registry] = [platform.value('image'), platform.section('registry').text('url')];
  if (typeof image !== 'string') return '';
  return registry && image ? `${registry}/${image}` : image;
}

function readContainer(platform: Section, folder: string, definitions: readonly Section[]): Partial<Platform> {
  const build = readBuild(platform, folder);
  // A Dockerfile template may read any key of its platform.
  const template = build ? readSource(build.template).text : '';
  const ofTemplate = platform.keys().filter((key) => template.includes(key));
  platform.ignoreOthers([...OWN_KEYS, ...OPTION_KEYS, ...ofTemplate]);
  return {
    command: readCommand(platform),
    build,
    pulls: platform.flag('pull'),
    environment: { ...platform.textsByName('environment'), ...platform.textsByName('env') },
    options: containerOptions(platform),
    networks: readNetworks(platform, definitions),
  };
}

function readCommand(platform: Section): Platform['command'] {
  if (platform.flag('override_command') === false) return 'image';
  if (!platform.has('command')) return undefined;
  const words = Array.isArray(platform.value('command')) ? platform.texts('command') : splitCommand(platform);
  return words.length > 0 ? words : 'image';
}

function splitCommand(platform: Section): string[] {
  const text = platform.text('command') ?? '';
  try {
    return splitWords(text);
  } catch {
    throw platform.fault('command', 'the command has a quote that is never closed');
  }
}

/** Molecule's own Dockerfile only adds Python and its helpers, which Conn3x does without. */
function readBuild(platform: Section, folder: string): Platform['build'] {
  if (platform.flag('pre_build_image')) return undefined;
  const template = resolve(folder, platform.text('dockerfile') ?? 'Dockerfile.j2');
  if (existsSync(template)) return { template, item: platform.data(), arguments: platform.section('buildargs').data() };
  if (platform.has('dockerfile')) throw platform.fault('dockerfile', `${displayPath(template)} does not exist`);
  return undefined;
}

function readNetworks(platform: Section, definitions: readonly Section[]): PlatformNetwork[] {
  const named = platform.text('network');
  const joined: Omit<PlatformNetwork, 'options'>[] = platform.sections('networks').map((network) => {
    network.ignoreOthers(['name', 'ipv4_address', 'ipv6_address', 'aliases']);
    const name = network.requiredText('name', 'a network');
    return {
      name,
      address: network.text('ipv4_address'),
      address6: network.text('ipv6_address'),
      aliases: network.texts('aliases'),
    };
  });
  if (named && !BUILT_IN_NETWORKS.test(named)) joined.push({ name: named, address: platform.text('ip'), aliases: [] });
  return joined
    .filter(({ name }) => !BUILT_IN_NETWORKS.test(name))
    .map((network) => {
      const definition = definitions.find((candidate) => candidate.text('name') === network.name);
      return { ...network, options: definition ? networkOptions(definition) : [] };
    });
}

function networkOptions(definition: Section): string[] {
  definition.ignoreOthers(['name', 'ipam_config', 'internal', 'enable_ipv6']);
  const ranges = definition.sections('ipam_config').flatMap((range) => {
    range.ignoreOthers(RANGE_KEYS);
    return RANGE_KEYS.filter((key) => range.has(key)).map(
      (key) => `--${key.replace('iprange', 'ip-range')}=${range.text(key)}`,
    );
  });
  return [
    ...ranges,
    ...(definition.flag('internal') ? ['--internal'] : []),
    ...(definition.flag('enable_ipv6') ? ['--ipv6'] : []),
  ];
}
