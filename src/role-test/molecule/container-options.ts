import { isDict } from '../../values/value.js';
import type { ContainerOption } from '../scenario/scenario.js';
import type { Section } from '../section.js';

/** Networks that the engine has by itself. Any other name is a network that the test makes. */
export const BUILT_IN_NETWORKS = /^(none|host|bridge|default|private|slirp4netns|pasta)$|:/;

interface Translation {
  readonly flag: string;
  /** The flag's values, each of which gives it once. The default is the key's text, or each of its list. */
  readonly values?: (platform: Section, key: string) => string[];
  readonly isSwitch?: boolean;
  readonly isPrivileged?: (value: string) => boolean;
  readonly isOfNetwork?: boolean;
}

const always = (): boolean => true;
const unlessPrivate = (value: string): boolean => value !== 'private';
const leavesOwnNetwork = (value: string): boolean => !/^(none|bridge|default|private|slirp4netns|pasta)$/.test(value);
const builtIn = (names: readonly string[]): string[] => names.filter((name) => BUILT_IN_NETWORKS.test(name));

const pairs =
  (separator: string) =>
  (platform: Section, key: string): string[] =>
    isDict(platform.value(key))
      ? Object.entries(platform.textsByName(key)).map((entry) => entry.join(separator))
      : platform.texts(key);

/** The keys of a platform under Molecule's docker and podman drivers, as flags that both clients take. */
const TRANSLATIONS: Readonly<Record<string, Translation>> = {
  privileged: { flag: '--privileged', isSwitch: true, isPrivileged: always },
  capabilities: { flag: '--cap-add', isPrivileged: always },
  devices: { flag: '--device', isPrivileged: always },
  security_opts: { flag: '--security-opt', isPrivileged: always },
  sysctls: { flag: '--sysctl', values: pairs('='), isPrivileged: always },
  // A volume with no source is the container's own, and goes with it.
  volumes: { flag: '--volume', isPrivileged: (value) => value.includes(':') },
  volumes_from: { flag: '--volumes-from', isPrivileged: always },
  mounts: { flag: '--mount', values: mounts, isPrivileged: (value) => !/^type=tmpfs,target=[^,]*$/.test(value) },
  cgroupns_mode: { flag: '--cgroupns', isPrivileged: unlessPrivate },
  cgroup_parent: { flag: '--cgroup-parent', isPrivileged: always },
  pid_mode: { flag: '--pid', isPrivileged: unlessPrivate },
  ipc_mode: { flag: '--ipc', isPrivileged: unlessPrivate },
  uts: { flag: '--uts', isPrivileged: unlessPrivate },
  userns_mode: { flag: '--userns', isPrivileged: unlessPrivate },
  runtime: { flag: '--runtime', isPrivileged: always },
  extra_opts: { flag: '', isPrivileged: always },
  network_mode: { flag: '--network', isPrivileged: leavesOwnNetwork, isOfNetwork: true },
  network: {
    flag: '--network',
    values: (platform, key) => builtIn(platform.texts(key)),
    isPrivileged: leavesOwnNetwork,
    isOfNetwork: true,
  },
  networks: {
    flag: '--network',
    values: (platform, key) => builtIn(platform.sections(key).map((network) => network.text('name') ?? '')),
    isPrivileged: leavesOwnNetwork,
    isOfNetwork: true,
  },
  ip: {
    flag: '--ip',
    values: (platform, key) => (platform.has('network') ? [] : platform.texts(key)),
    isOfNetwork: true,
  },
  published_ports: { flag: '--publish', isPrivileged: always, isOfNetwork: true },
  exposed_ports: { flag: '--expose', isOfNetwork: true },
  dns_servers: { flag: '--dns', isOfNetwork: true },
  etc_hosts: { flag: '--add-host', values: pairs(':') },
  tmpfs: { flag: '--tmpfs', values: pairs(':') },
  labels: { flag: '--label', values: pairs('=') },
  ulimits: {
    flag: '--ulimit',
    values: (platform, key) => platform.texts(key).map((text) => text.replace(/^(\w+):/, '$1=')),
  },
  tty: { flag: '--tty', isSwitch: true },
  interactive: { flag: '--interactive', isSwitch: true },
  user: { flag: '--user' },
  platform: { flag: '--platform' },
  memory: { flag: '--memory' },
  memory_swap: { flag: '--memory-swap' },
  cpus: { flag: '--cpus' },
  shm_size: { flag: '--shm-size' },
  restart_policy: { flag: '--restart' },
};

export const OPTION_KEYS = Object.keys(TRANSLATIONS);

export function containerOptions(platform: Section): ContainerOption[] {
  return Object.entries(TRANSLATIONS)
    .filter(([key]) => platform.has(key))
    .flatMap(([key, translation]) =>
      valuesOf(platform, key, translation).map((value) => ({
        written: `${key}: ${value}`,
        words: [translation.isSwitch ? translation.flag : translation.flag ? `${translation.flag}=${value}` : value],
        isPrivileged: translation.isPrivileged?.(value) ?? false,
        isOfNetwork: translation.isOfNetwork ?? false,
      })),
    );
}

function valuesOf(platform: Section, key: string, { isSwitch, values }: Translation): string[] {
  if (isSwitch) return platform.flag(key) ? ['true'] : [];
  return (values?.(platform, key) ?? platform.texts(key)).filter((value) => value !== '');
}

function mounts(platform: Section, key: string): string[] {
  return platform.sections(key).map((mount) => {
    mount.ignoreOthers(['type', 'source', 'target', 'read_only', 'propagation', 'tmpfs_size', 'tmpfs_mode']);
    return [
      `type=${mount.text('type') ?? 'volume'}`,
      ...(mount.has('source') ? [`source=${mount.text('source')}`] : []),
      `target=${mount.requiredText('target', 'a mount')}`,
      ...(mount.flag('read_only') ? ['readonly'] : []),
      ...Object.entries({ propagation: 'bind-propagation', tmpfs_size: 'tmpfs-size', tmpfs_mode: 'tmpfs-mode' })
        .filter(([name]) => mount.has(name))
        .map(([name, option]) => `${option}=${mount.text(name)}`),
    ].join(',');
  });
}
