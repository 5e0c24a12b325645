import type { HostReader, CommandResult } from '../../../host/access.js';
import type { AptArguments } from './arguments.js';
import { readAutomatic, readDpkgStatus, type DpkgStatus } from './installed.js';
import { askPolicy } from './offers.js';
import { accepts, couldBePackage, hasVersionPattern, isWildcard, type PackageSpec } from './spec.js';

/** What is known of the packages that a task names. */
export interface Survey {
  readonly status: DpkgStatus;
  readonly automatic: ReadonlySet<string>;
  /** dpkg's database is enough to tell what to do. */
  readonly settled: boolean;
  /** apt's answer, unless the matter is settled or apt was not to be asked. With it, `status` has every package. */
  readonly policy: CommandResult | undefined;
}

/** Asks apt, which is slow, only what dpkg cannot tell. Packages that are as wanted cost one round trip. */
export async function surveyPackages(
  reader: HostReader,
  specs: readonly PackageSpec[],
  args: AptArguments,
  mayAskApt = true,
): Promise<Survey> {
  const names = specs.filter(couldBePackage).map(({ name }) => name);
  const askApt = async (): Promise<Survey> => {
    const [status, automatic, policy] = await Promise.all([
      readDpkgStatus(reader),
      readAutomatic(reader, specs.some(isWildcard) ? undefined : names),
      askPolicy(reader, names, args.default_release),
    ]);
    return { status, automatic, settled: false, policy };
  };
  const dpkgCanTell = !specs.some((spec) => isWildcard(spec) || seeksNewer(spec, args));
  if (!dpkgCanTell && mayAskApt) return askApt();

  const installs = args.state !== 'absent';
  const [status, automatic] = await Promise.all([
    readDpkgStatus(reader, names),
    readAutomatic(reader, installs ? names : []),
  ]);
  const settled =
    dpkgCanTell && (!installs || args.state === 'build-dep' || specs.every((spec) => isMet(spec, status)));
  return settled || !mayAskApt ? { status, automatic, settled, policy: undefined } : askApt();
}

/** Whether a newer version is wanted even though the installed one fits. */
export function seeksNewer(spec: PackageSpec, { state }: AptArguments): boolean {
  return state === 'latest' || (state !== 'absent' && hasVersionPattern(spec));
}

export function isMet(spec: PackageSpec, status: DpkgStatus): boolean {
  const version = status.installedVersion(spec.name);
  return version !== undefined && accepts(spec, version);
}
