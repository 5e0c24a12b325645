import type { HostReader } from '../../../host/access.js';
import { stdoutText, succeeded } from '../../../host/command-result.js';
import { sh } from '../../../host/script.js';

export interface DpkgPackage {
  readonly name: string;
  readonly architecture: string;
  readonly version: string;
  /** Such as `installed`, `half-configured` or `config-files`. */
  readonly status: string;
  readonly section: string;
  /** The virtual packages that it stands for. */
  readonly provides: readonly string[];
}

const MARKS = '/var/lib/apt/extended_states';
const FORMAT = '${Package}\t${Architecture}\t${Version}\t${Status}\t${Section}\t${Provides}\n';

/** What dpkg's own database says, which is read in a fraction of the time that apt's cache takes. */
export class DpkgStatus {
  readonly nativeArchitecture: string | undefined;

  constructor(readonly packages: readonly DpkgPackage[]) {
    this.nativeArchitecture = packages.find(({ name }) => name === 'dpkg')?.architecture;
  }

  /** A name without `:architecture` means the host's own. */
  find(fullName: string): DpkgPackage | undefined {
    const [name, named = this.nativeArchitecture] = fullName.split(':');
    const fitting = named === this.nativeArchitecture || named === 'all' ? [this.nativeArchitecture, 'all'] : [named];
    return this.packages.find((known) => known.name === name && fitting.includes(known.architecture));
  }

  installedVersion(fullName: string): string | undefined {
    const known = this.find(fullName);
    return known && isInstalled(known) ? known.version : undefined;
  }

  /** The name by which apt knows a package. */
  fullName({ name, architecture }: DpkgPackage): string {
    return architecture === 'all' || architecture === this.nativeArchitecture ? name : `${name}:${architecture}`;
  }
}

export function isInstalled({ status }: DpkgPackage): boolean {
  return status === 'installed';
}

/** Reads about these packages, or about all. */
export async function readDpkgStatus(reader: HostReader, names?: readonly string[]): Promise<DpkgStatus> {
  const asked = names ? ['dpkg', ...names.map((name) => name.replace(/:.*/, ''))] : [];
  const outcome = await reader.query(['dpkg-query', '--show', `--showformat=${FORMAT}`, '--', ...asked]);
  // 1 says only that some name is unknown, provided that dpkg itself is listed.
  const isPartial = outcome.code === 1 && /^dpkg\t/m.test(stdoutText(outcome));
  const listing = stdoutText(isPartial ? outcome : succeeded(outcome, "reading dpkg's database"));
  const packages = listing.split('\n').filter(Boolean).map(parsePackage);
  return new DpkgStatus(packages.filter(({ status }) => status !== 'not-installed'));
}

function parsePackage(line: string): DpkgPackage {
  const [name = '', architecture = '', version = '', states = '', section = '', provides = ''] = line.split('\t');
  const status = states.split(' ')[2] ?? '';
  return { name, architecture, version, status, section, provides: provides.match(/(?<=^|, )[^\s,]+/g) ?? [] };
}

/** Those of these packages, or of all, that apt keeps only for another's sake, each as `name:architecture`. */
export async function readAutomatic(reader: HostReader, names?: readonly string[]): Promise<Set<string>> {
  if (names?.length === 0) return new Set();
  const headings = names?.flatMap((name) => ['-e', `Package: ${name.replace(/:.*/, '')}`]);
  const reading = headings ? sh`grep -A2 -Fx ${headings} ${MARKS} || [ $? = 1 ]` : sh`cat ${MARKS}`;
  const outcome = await reader.query(sh`[ ! -e ${MARKS} ] || ${reading}`);
  const entries = stdoutText(succeeded(outcome, `reading ${MARKS}`)).matchAll(
    /^Package: (.+)\nArchitecture: (.+)\nAuto-Installed: 1$/gm,
  );
  return new Set(Array.from(entries, ([, name, architecture]) => `${name}:${architecture}`));
}
