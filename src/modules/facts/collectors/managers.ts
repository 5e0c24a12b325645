import { posix } from 'node:path';
import { sh } from '../../../host/script.js';
import type { Collector } from '../collector.js';
import type { Observations } from '../probe.js';
import { count } from '../text.js';
import { distribution, distributionFacts } from './distribution.js';
import { platform } from './platform.js';

/** Where a host has several, the first one here is its own. */
const PACKAGE_MANAGERS = Object.entries({
  '/usr/bin/swupd': 'swupd',
  '/usr/bin/xbps-install': 'xbps',
  '/usr/bin/emerge': 'portage',
  '/sbin/apk': 'apk',
  '/opt/homebrew/bin/brew': 'homebrew',
  '/bin/opkg': 'opkg',
  '/usr/bin/pacman': 'pacman',
  '/usr/sbin/urpmi': 'urpmi',
  '/usr/bin/zypper': 'zypper',
  '/usr/bin/apt-get': 'apt',
  '/usr/bin/dnf5': 'dnf5',
  '/usr/bin/dnf': 'dnf',
  '/usr/bin/yum': 'yum',
});
const DNF_PROGRAMS = ['/usr/bin/dnf', '/usr/bin/microdnf'];

export const packageManager: Collector = {
  name: 'pkg_mgr',
  minimal: true,
  needs: [distribution],
  probe: (options) => ({
    files: distribution.probe(options).files,
    paths: [...PACKAGE_MANAGERS.map(([path]) => path), ...DNF_PROGRAMS, '/run/ostree-booted'],
    links: DNF_PROGRAMS,
  }),
  facts: (seen) => ({ pkg_mgr: packageManagerOf(seen) }),
};

function packageManagerOf(seen: Observations): string {
  const family = distributionFacts(seen).os_family;
  if (family === 'Debian') return 'apt';
  if (family === 'Altlinux') return 'apt_rpm';
  if (family !== 'RedHat') return PACKAGE_MANAGERS.find(([path]) => seen.exists(path))?.[1] ?? 'unknown';
  if (seen.exists('/run/ostree-booted')) return 'atomic_container';
  const dnf = DNF_PROGRAMS.find((path) => seen.exists(path));
  if (dnf) return seen.links.get(dnf)?.endsWith('dnf5') ? 'dnf5' : 'dnf';
  // ansible-core says `unknown` here since 2.17, which cannot run on such a host. Playbooks for it expect 2.16's answer.
  return seen.exists('/usr/bin/yum') ? 'yum' : 'unknown';
}

const INIT_NAMES: Readonly<Record<string, string>> = {
  procd: 'openwrt_init',
  'runit-init': 'runit',
  svscan: 'svc',
  'openrc-init': 'openrc',
};

export const serviceManager: Collector = {
  name: 'service_mgr',
  minimal: true,
  needs: [platform, distribution],
  probe: () => ({
    files: ['/proc/1/comm'],
    paths: ['/run/systemd/system', '/etc/init', '/sbin/initctl', '/sbin/openrc', '/etc/init.d', '/etc/dinit.d'],
    links: ['/sbin/init'],
  }),
  facts: (seen) => ({ service_mgr: serviceManagerOf(seen) }),
};

function serviceManagerOf(seen: Observations): string {
  const first = seen.text('/proc/1/comm') ?? 'init';
  // Many systems call process 1 `init`, and in a container it is often a shell. Neither tells anything.
  if (first !== 'init' && !first.endsWith('sh')) return INIT_NAMES[first] ?? first;
  if (seen.exists('/run/systemd/system')) return 'systemd';
  if (seen.exists('/sbin/initctl') && seen.exists('/etc/init')) return 'upstart';
  if (seen.exists('/sbin/openrc')) return 'openrc';
  if (posix.basename(seen.links.get('/sbin/init') ?? '') === 'systemd') return 'systemd';
  if (seen.exists('/etc/init.d')) return 'sysvinit';
  return seen.exists('/etc/dinit.d') ? 'dinit' : 'service';
}

export const systemd: Collector = {
  name: 'systemd',
  probe: () => ({ scripts: { systemd: sh`[ ! -d /run/systemd/system ] || ! has systemctl || systemctl --version` } }),
  facts(seen) {
    const [, version, features] = /^systemd (\d+).*\n(.*)/.exec(seen.output('systemd')) ?? [];
    return version === undefined ? {} : { systemd: { features, version: count(version) } };
  },
};
