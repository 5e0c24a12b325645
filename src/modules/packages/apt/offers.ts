import type { HostReader, CommandResult } from '../../../host/access.js';
import { stdoutText, succeeded } from '../../../host/command-result.js';

/** What apt's sources have of one package. A virtual package has no versions. */
export interface Offer {
  readonly candidate: string | undefined;
  /** Newest first. */
  readonly versions: readonly string[];
  /** The priorities of those versions that apt's preferences single out. */
  readonly pins: ReadonlyMap<string, number>;
  /** Where the installed version is to be had, as `apt-cache policy` names a list of packages. */
  readonly installedFrom: string | undefined;
}

export function askPolicy(reader: HostReader, names: readonly string[], release?: string): Promise<CommandResult> {
  return reader.query(['apt-cache', ...(release ? ['-t', release] : []), 'policy', '--', ...names]);
}

/** apt takes a name that it does not know for a pattern, so the answer may hold packages that nobody asked about. */
export function parseOffers(policy: CommandResult): Map<string, Offer> {
  const sections = stdoutText(succeeded(policy, "reading apt's cache")).matchAll(/^(\S+):\n((?: .*\n)*)/gm);
  return new Map(
    Array.from(sections, ([, name = '', text = '']) => [
      name,
      {
        candidate: /^ {2}Candidate: ([^(\s]\S*)$/m.exec(text)?.[1],
        versions: text.match(/(?<=^ (?:\*{3}| {3}) )\S+(?= -?\d)/gm) ?? [],
        pins: pinsIn(text),
        installedFrom: /^ \*{3} .*\n +-?\d+ (.*)/m.exec(text)?.[1],
      },
    ]),
  );
}

/** A version has the highest priority of its sources, unless a pin names the package. */
function pinsIn(policy: string): Map<string, number> {
  const pins = new Map<string, number>();
  for (const [, version = '', priority, sources = ''] of policy.matchAll(
    /^ (?:\*{3}| {3}) (\S+) (-?\d+).*\n((?: {6}.*\n)*)/gm,
  )) {
    const inherited = Math.max(...Array.from(sources.matchAll(/^ +(-?\d+)/gm), ([, number]) => Number(number)));
    if (Number(priority) !== inherited) pins.set(version, Number(priority));
  }
  return pins;
}
