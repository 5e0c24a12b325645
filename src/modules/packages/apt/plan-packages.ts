import { matchesGlob } from '../../../values/glob.js';
import { ModuleFailure, type Change, type TaskContext } from '../../module.js';
import { aptGetChange } from './apt-get.js';
import type { AptArguments } from './arguments.js';
import { isInstalled, type DpkgStatus } from './installed.js';
import { parseOffers, type Offer } from './offers.js';
import { printedBy, runApt } from './run-apt.js';
import { accepts, couldBePackage, isWildcard, type PackageSpec } from './spec.js';
import { isMet, seeksNewer, type Survey } from './survey.js';
import { compareVersions } from './version.js';

type Offers = ReadonlyMap<string, Offer>;

const PRIORITY_OF_NAMED_VERSION = 1001;

/** The changes that bring the named packages to their state. */
export function planPackages(
  named: readonly PackageSpec[],
  survey: Survey,
  args: AptArguments,
  task: TaskContext,
): Change[] {
  const { status, policy } = survey;
  const offers: Offers = policy ? parseOffers(policy) : new Map();
  const specs = named.flatMap((spec) => expanded(spec, offers));
  if (args.state === 'absent') {
    const operands = specs.filter((spec) => isToRemove(spec, status, args.purge)).map(({ name }) => name);
    return operands.length > 0 ? [aptGetChange({ verb: 'remove', operands }, args, task)] : [];
  }
  if (args.state === 'build-dep') {
    const operands = specs.map((spec) => (couldBePackage(spec) ? spec.text : unavailable(spec)));
    return operands.length > 0 ? [aptGetChange({ verb: 'build-dep', operands }, args, task)] : [];
  }
  const operands = specs.flatMap(
    (spec) => toInstall(spec, status, offers, args) ?? (task.reapply ? asInstalled(spec, status) : []),
  );
  const options = task.reapply ? ['--reinstall'] : [];
  return [
    ...(operands.length > 0 ? [aptGetChange({ verb: 'install', options, operands }, args, task)] : []),
    ...markingChanges(specs, survey, args, task),
  ];
}

/** Whether a package is named that neither dpkg nor apt has heard of. */
export function namesUnknown(specs: readonly PackageSpec[], { policy }: Survey): boolean {
  const offers = policy?.code === 0 ? parseOffers(policy) : undefined;
  return specs.some((spec) => couldBePackage(spec) && !isWildcard(spec) && offers?.has(spec.name) === false);
}

/** A wildcard reaches other architectures only if it names one. */
function expanded(spec: PackageSpec, offers: Offers): PackageSpec[] {
  if (!isWildcard(spec)) return [spec];
  const names = [...offers]
    .filter(([name, { versions }]) => versions.length > 0 && name.includes(':') === spec.name.includes(':'))
    .flatMap(([name]) => (matchesGlob(name, spec.name) ? name : []));
  if (names.length === 0) throw new ModuleFailure(`No package(s) matching '${spec.name}' available`);
  return names.map((name) => ({ ...spec, name }));
}

function isToRemove(spec: PackageSpec, status: DpkgStatus, purge: boolean): boolean {
  const known = status.find(spec.name);
  return known !== undefined && (purge || (known.status !== 'config-files' && accepts(spec, known.version)));
}

/** What apt-get is to be asked for, if anything. */
function toInstall(spec: PackageSpec, status: DpkgStatus, offers: Offers, args: AptArguments): string | undefined {
  const wantsLatest = args.state === 'latest';
  if (!seeksNewer(spec, args) && isMet(spec, status)) return undefined;
  const offer = offerFor(spec.name, status, offers) ?? unavailable(spec);
  if (offer.versions.length === 0) return !wantsLatest && isProvided(spec.name, status) ? undefined : spec.name;

  const installed = status.installedVersion(spec.name);
  if (installed === undefined && args.only_upgrade) return undefined;
  const best = bestVersion(spec, offer);
  const isUpToDate =
    best === undefined || best === installed || (spec.operator === '=' && compareVersions(best, installed ?? '') < 0);
  if (isMet(spec, status) && isUpToDate) return undefined;
  if (best === undefined) throw new ModuleFailure(`no available installation candidate for ${spec.text}`);
  return spec.operator === '=' ? `${spec.name}=${best}` : spec.name;
}

/** A version in the task outranks every source, but a pin of that very version holds, and a negative one forbids it. */
function bestVersion(spec: PackageSpec, { candidate, versions, pins }: Offer): string | undefined {
  if (spec.operator !== '=') return candidate !== undefined && accepts(spec, candidate) ? candidate : undefined;
  const priority = (version: string): number => pins.get(version) ?? PRIORITY_OF_NAMED_VERSION;
  const fitting = versions.filter((version) => accepts(spec, version) && priority(version) > 0);
  return fitting.toSorted((one, other) => priority(other) - priority(one))[0];
}

/** apt leaves the host's own architecture out of a name. */
function offerFor(name: string, { nativeArchitecture }: DpkgStatus, offers: Offers): Offer | undefined {
  const [short = '', architecture] = name.split(':');
  return offers.get(architecture === nativeArchitecture || architecture === 'all' ? short : name);
}

function isProvided(name: string, { packages }: DpkgStatus): boolean {
  return packages.some((known) => isInstalled(known) && known.provides.includes(name));
}

/** Without the version, apt-get would upgrade a package that it is told to install again. */
function asInstalled({ name }: PackageSpec, status: DpkgStatus): string[] {
  const version = status.installedVersion(name);
  return version === undefined ? [] : [`${name}=${version}`];
}

function unavailable({ name }: PackageSpec): never {
  throw new ModuleFailure(`No package matching '${name}' is available`);
}

/** A package that a task names must outlive whatever brought it in. Ansible does not count the mark as a change. */
function markingChanges(
  specs: readonly PackageSpec[],
  survey: Survey,
  args: AptArguments,
  task: TaskContext,
): Change[] {
  const { status, automatic } = survey;
  const names = specs
    .map(({ name }) => name)
    .filter((name) => automatic.has(name.includes(':') ? name : `${name}:${status.nativeArchitecture}`))
    .filter((name) => status.installedVersion(name) !== undefined);
  if (names.length === 0) return [];
  const words = ['apt-mark', 'manual', '--', ...names];
  return [
    {
      summary: `mark ${names.join(', ')} as installed by hand`,
      predict: () => ({ changed: false }),
      async apply(writer) {
        printedBy(words, await runApt(writer, words, { lockSeconds: args.lock_timeout, signal: task.signal }));
        return { changed: false };
      },
    },
  ];
}
