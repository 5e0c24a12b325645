import type { HostReader } from '../../host/access.js';
import { stdoutText, succeeded } from '../../host/command-result.js';
import { sh, type Script } from '../../host/script.js';
import type { Fields } from '../../values/value.js';
import { arg } from '../arguments.js';
import { defineModule, ModuleFailure } from '../module.js';
import { readDpkgStatus } from './apt/installed.js';
import { askPolicy, parseOffers } from './apt/offers.js';

type Package = Fields & { readonly name: string };

/** In the order in which `auto` tries them. Each gives `undefined` on a host that lacks it. */
const MANAGERS: Readonly<Record<string, (reader: HostReader) => Promise<Package[] | undefined>>> = {
  apt: aptPackages,
  rpm: rpmPackages,
  apk: apkPackages,
  pacman: pacmanPackages,
};
const USE_RPM = ['dnf', 'dnf5', 'yum', 'zypper'];
const RPM_FORMAT = '%{NAME}\t%{VERSION}\t%{RELEASE}\t%{EPOCH}\t%{ARCH}\n';

export const packageFacts = defineModule({
  name: 'ansible.builtin.package_facts',
  args: {
    manager: arg.list(arg.string()).default(['auto']),
    strategy: arg.oneOf('first', 'all').default('first'),
  },

  async inspect({ manager, strategy }, reader) {
    const names = managerNames(manager);
    const answers = await Promise.all(names.map((name) => MANAGERS[name]?.(reader)));
    const found = answers.filter((packages) => packages !== undefined).filter((packages) => packages.length > 0);
    if (found.length === 0) {
      throw new ModuleFailure(
        `Could not detect a supported package manager from the following list: ${names.join(', ')}`,
      );
    }
    return (strategy === 'first' ? found.slice(0, 1) : found).flat();
  },

  plan(_, found) {
    const packages: Record<string, Package[]> = Object.create(null);
    for (const known of found) (packages[known.name] ??= []).push(known);
    return { result: { ansible_facts: { packages } }, changes: [] };
  },
});

function managerNames(asked: readonly string[]): string[] {
  const names = asked
    .map((name) => name.toLowerCase())
    .flatMap((name) => (name === 'auto' ? Object.keys(MANAGERS) : USE_RPM.includes(name) ? 'rpm' : name));
  const unsupported = names.filter((name) => !Object.hasOwn(MANAGERS, name));
  if (unsupported.length > 0)
    throw new ModuleFailure(`Unsupported package managers requested: ${unsupported.join(', ')}`);
  return [...new Set(names)];
}

async function aptPackages(reader: HostReader): Promise<Package[] | undefined> {
  const [sources, policy, status] = await Promise.all([
    askPolicy(reader, []),
    reader.query(sh`dpkg-query --show --showformat='\${binary:Package}\n' | xargs apt-cache policy --`),
    readDpkgStatus(reader).catch((error: Error) => error),
  ]);
  if (sources.code === 127) return undefined;
  if (status instanceof Error) throw status;
  const offers = parseOffers(policy);
  const lists = stdoutText(sources).matchAll(/^ *-?\d+ (.*)\n +release (?:.*,)?o=([^,\n]*)/gm);
  const origins = new Map(Array.from(lists, ([, list, origin]) => [list, origin]));
  return status.packages
    .filter((known) => known.status !== 'config-files')
    .map((known) => ({
      name: status.fullName(known),
      version: known.version,
      arch: known.architecture,
      category: known.section,
      origin: origins.get(offers.get(status.fullName(known))?.installedFrom) ?? '',
      source: 'apt',
    }));
}

async function rpmPackages(reader: HostReader): Promise<Package[] | undefined> {
  // Asked on a Debian host, rpm would make itself an empty database.
  const query = sh`[ -d /var/lib/rpm ] || [ -d /usr/lib/sysimage/rpm ] || exit 127; exec rpm -qa --qf ${RPM_FORMAT}`;
  return (await linesOf(reader, 'rpm', query))?.map((line) => {
    const [name = '', version, release, epoch, arch] = line
      .split('\t')
      .map((text) => (text === '(none)' ? undefined : text));
    return {
      name,
      version,
      release,
      epoch: epoch === undefined ? null : BigInt(epoch),
      arch: arch ?? null,
      source: 'rpm',
    };
  });
}

async function apkPackages(reader: HostReader): Promise<Package[] | undefined> {
  return (await linesOf(reader, 'apk', sh`exec apk info -v`))?.map((line) => {
    const [, name = line, version = '', release = ''] = /^(.*)-([^-]*)-([^-]*)$/.exec(line) ?? [];
    return { name, version, release, source: 'apk' };
  });
}

async function pacmanPackages(reader: HostReader): Promise<Package[] | undefined> {
  const entries = (await linesOf(reader, 'pacman', sh`exec pacman -Qi`))?.join('\n').split(/^(?=Name +:)/m);
  return entries?.map((entry) => {
    const field = (label: string): string => new RegExp(`^${label} +: (.*)`, 'm').exec(entry)?.[1] ?? '';
    const provides =
      field('Provides') === 'None'
        ? null
        : field('Provides')
            .split(/ +/)
            .map((name) => name.replace(/=.*/, ''));
    return { name: field('Name'), version: field('Version'), arch: field('Architecture'), provides, source: 'pacman' };
  });
}

async function linesOf(reader: HostReader, manager: string, script: Script): Promise<string[] | undefined> {
  const outcome = await reader.query(script);
  if (outcome.code === 127) return undefined;
  return stdoutText(succeeded(outcome, `listing the packages of ${manager}`))
    .split('\n')
    .filter(Boolean);
}
