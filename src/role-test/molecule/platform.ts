import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { splitWords } from '../../values/shell-words.js';
import { displayPath } from '../../errors/position.js';
import type { Platform, PlatformNetwork } from '../scenario.js';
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

export function readPlatforms(config: Section, folder: string): Platform[] {
  const sections = config.sections('platforms');
  if (sections.length === 0) throw config.fault('platforms', 'the scenario has no platforms');
  const definitions = sections.flatMap((platform) => platform.sections('docker_networks'));
  const names = new Set<string>();
  return sections.map((section) => {
    const platform = readPlatform(section, folder, definitions);
    if (names.has(platform.name)) throw section.fault('name', `two platforms are named "${platform.name}"`);
    names.add(platform.name);
    return platform;
  });
}

function readPlatform(platform: Section, folder: string, definitions: readonly Section[]): Platform {
  const build = readBuild(platform, folder);
  // A Dockerfile template may read any key of its platform.
  const template = build ? readSource(build.template).text : '';
  const ofTemplate = platform.keys().filter((key) => template.includes(key));
  platform.allowOnly([...OWN_KEYS, ...OPTION_KEYS, ...ofTemplate], 'a platform');
  const name = platform.requiredText('name', 'a platform');
  const registry = platform.section('registry').text('url');
  const image = platform.text('image') ?? '';
  return {
    name,
    origin: name,
    image: registry && image ? `${registry}/${image}` : image,
    hostname: platform.text('hostname'),
    groups: platform.texts('groups'),
    children: platform.texts('children'),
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
  const joined = platform.sections('networks').map((network) => {
    network.allowOnly(['name', 'ipv4_address', 'aliases'], 'a network');
    const name = network.requiredText('name', 'a network');
    return { name, address: network.text('ipv4_address'), aliases: network.texts('aliases') };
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
  definition.allowOnly(['name', 'ipam_config', 'internal', 'enable_ipv6'], 'docker_networks');
  const ranges = definition.sections('ipam_config').flatMap((range) => {
    range.allowOnly(['subnet', 'gateway', 'iprange'], 'ipam_config');
    return range.keys().map((key) => `--${key.replace('iprange', 'ip-range')}=${range.text(key)}`);
  });
  return [
    ...ranges,
    ...(definition.flag('internal') ? ['--internal'] : []),
    ...(definition.flag('enable_ipv6') ? ['--ipv6'] : []),
  ];
}
