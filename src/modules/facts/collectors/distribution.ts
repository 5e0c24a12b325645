import { sh } from '../../../host/script.js';
import type { Fields } from '../../../values/value.js';
import type { Collector } from '../collector.js';
import type { Observations } from '../probe.js';
import { assignments } from '../text.js';
import { familyOf } from './os-families.js';

export const OS_RELEASE_FILES = ['/etc/os-release', '/usr/lib/os-release'];
const LSB_RELEASE = '/usr/bin/lsb_release';

/** A system as os-release, or an older release file in its absence, describes it. */
interface Release {
  readonly seen: Observations;
  readonly id: string;
  readonly name: string;
  readonly version: string;
  readonly codename: string;
}

/** How a kind of distribution is recognised, and where its facts differ from what `Release` says. */
interface Variety {
  readonly variety: string;
  /** The file that must exist. The default is os-release. */
  readonly path?: string;
  refine(release: Release, content: string): Refinement | undefined;
}

interface Refinement {
  readonly name: string;
  readonly version?: string | undefined;
  readonly codename?: string | undefined;
  readonly more?: Fields;
}

const DEBIAN_NAMES: Readonly<Record<string, string>> = {
  debian: 'Debian',
  raspbian: 'Debian',
  ubuntu: 'Ubuntu',
  linuxmint: 'Linux Mint',
  kali: 'Kali',
  parrot: 'Parrot',
  devuan: 'Devuan',
  deepin: 'Deepin',
  uos: 'Uos',
  'cumulus-linux': 'Cumulus Linux',
};

/** The first that recognises a host describes it. */
const VARIETIES: readonly Variety[] = [
  { variety: 'Altlinux', path: '/etc/altlinux-release', refine: () => ({ name: 'Altlinux' }) },
  { variety: 'OracleLinux', path: '/etc/oracle-release', refine: byBrand('Oracle Linux', 'OracleLinux') },
  { variety: 'Slackware', path: '/etc/slackware-version', refine: () => ({ name: 'Slackware' }) },
  {
    variety: 'CentOS',
    path: '/etc/centos-release',
    refine: (_, content) => (content.includes('CentOS Stream') ? { name: 'CentOS', codename: 'Stream' } : undefined),
  },
  { variety: 'RedHat', path: '/etc/redhat-release', refine: byBrand('Red Hat', 'RedHat') },
  { variety: 'OpenWrt', path: '/etc/openwrt_release', refine: () => ({ name: 'OpenWrt' }) },
  { variety: 'Amazon', refine: amazon },
  { variety: 'Alpine', path: '/etc/alpine-release', refine: (_, version) => ({ name: 'Alpine', version }) },
  {
    variety: 'Archlinux',
    path: '/etc/arch-release',
    refine: () => ({ name: 'Archlinux', more: { distribution_file_parsed: undefined } }),
  },
  { variety: 'Archlinux', refine: ({ id }) => (id === 'arch' ? { name: 'Archlinux' } : undefined) },
  { variety: 'SUSE', refine: suse },
  { variety: 'Debian', refine: debian },
  { variety: 'Flatcar', refine: ({ id }) => (id === 'flatcar' ? { name: 'Flatcar' } : undefined) },
  { variety: 'NA', refine: ({ name }) => (name ? { name } : undefined) },
];

export const distribution: Collector = {
  name: 'distribution',
  aliases: ['distribution_version', 'distribution_release', 'distribution_major_version', 'os_family'],
  minimal: true,
  probe: () => ({
    files: [...OS_RELEASE_FILES, '/etc/debian_version', ...VARIETIES.flatMap(({ path }) => path ?? [])],
    paths: [LSB_RELEASE],
    scripts: { sw_vers: sh`! has sw_vers || { sw_vers -productVersion && uname -r; }` },
  }),
  facts: distributionFacts,
};

export function distributionFacts(seen: Observations): Fields {
  const release = releaseOf(seen);
  const [macVersion, darwinRelease] = seen.output('sw_vers').split('\n');
  if (macVersion) return describe(release, { name: 'MacOSX', version: macVersion, codename: darwinRelease });
  for (const { variety, path = '/etc/os-release', refine } of VARIETIES) {
    const refined = seen.exists(path) && refine(release, seen.text(path) ?? '');
    if (!refined) continue;
    const source = { distribution_file_path: path, distribution_file_variety: variety, distribution_file_parsed: true };
    return { ...source, ...describe(release, refined) };
  }
  return describe(release, { name: release.name || 'OtherLinux' });
}

export function osRelease(seen: Observations): Map<string, string> {
  return assignments(OS_RELEASE_FILES.map((path) => seen.text(path)).find(Boolean));
}

function describe(release: Release, refined: Refinement): Fields {
  const { name, version = release.version, codename = release.codename, more } = refined;
  return {
    distribution: name,
    distribution_release: codename,
    distribution_version: version,
    distribution_major_version: version.split('.')[0],
    os_family: familyOf(name),
    ...more,
  };
}

function releaseOf(seen: Observations): Release {
  const variables = osRelease(seen);
  const redHat = /release ([\d.]+)(?: \((.+)\))?/.exec(seen.text('/etc/redhat-release') ?? '');
  const id = variables.get('ID') ?? '';
  // CentOS and Debian leave the minor version out of os-release.
  // Testing and unstable have no number, and Ansible then takes lsb_release's word for it where it can.
  const debianVersion =
    variables.has('VERSION_ID') || !seen.exists(LSB_RELEASE) ? seen.text('/etc/debian_version') : 'n/a';
  const fuller = { centos: redHat?.[1]?.split('.', 2).join('.'), debian: debianVersion }[id];
  const codename = variables.get('VERSION_CODENAME') ?? variables.get('UBUNTU_CODENAME');
  const inVersion = /\((\D+)\)|,\s*(\D+)/
    .exec(variables.get('VERSION') ?? '')
    ?.slice(1)
    .find(Boolean);
  return {
    seen,
    id,
    name: variables.get('NAME') ?? '',
    version: fuller ?? variables.get('VERSION_ID') ?? redHat?.[1] ?? 'NA',
    codename: codename ?? inVersion ?? (id === 'ol' ? undefined : redHat?.[2]) ?? 'NA',
  };
}

/** The vendor's own system has the brand in its release file, and a rebuild of it has its name there first. */
function byBrand(brand: string, name: string): Variety['refine'] {
  return (_, content) =>
    content.includes(brand)
      ? { name, more: { distribution_file_search_string: brand } }
      : { name: content.split(' ')[0] || name };
}

function amazon({ id, version }: Release): Refinement | undefined {
  if (id !== 'amzn') return undefined;
  return { name: 'Amazon', more: { distribution_minor_version: version.split('.')[1] ?? 'NA' } };
}

/** SUSE's "release" is the service pack. */
function suse({ id, name, version }: Release, content: string): Refinement | undefined {
  if (!/suse/i.test(content)) return undefined;
  return { name, codename: version.split('.')[1] ?? (id.includes('tumbleweed') ? '' : '0') };
}

function debian({ id, seen }: Release): Refinement | undefined {
  const name = DEBIAN_NAMES[id];
  if (name === undefined) return undefined;
  const minor = name === 'Debian' ? /^\d+\.(\d+)/.exec(seen.text('/etc/debian_version') ?? '')?.[1] : undefined;
  return { name, more: { distribution_minor_version: minor } };
}
