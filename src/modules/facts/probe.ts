import { randomUUID } from 'node:crypto';
import type { HostReader } from '../../host/access.js';
import { lines, Script, sh } from '../../host/script.js';

/** What to find out about a host. Paths are our own constants, and may hold the shell's wildcards. */
export interface Probe {
  /** Files to read. One process reads those of all probes. */
  readonly files?: readonly string[];
  /** Paths of which only the existence matters. These cost no process. */
  readonly paths?: readonly string[];
  /** Symbolic links to read. One process reads those of all probes. */
  readonly links?: readonly string[];
  /** Scripts by name, of which the output is kept and errors are dropped. They share one shell, and may use `has`. */
  readonly scripts?: Readonly<Record<string, Script>>;
}

/** What a host answered to some probes. */
export class Observations {
  constructor(
    readonly files: ReadonlyMap<string, string>,
    readonly paths: ReadonlySet<string> = new Set(),
    readonly links: ReadonlyMap<string, string> = new Map(),
    private readonly outputs: ReadonlyMap<string, string> = new Map(),
  ) {}

  /** A file's content without the space around it. An empty file counts as missing. */
  text(path: string): string | undefined {
    return this.files.get(path)?.trim() || undefined;
  }

  lines(path: string): string[] {
    return this.text(path)?.split('\n') ?? [];
  }

  exists(path: string): boolean {
    return this.paths.has(path) || this.files.has(path) || this.links.has(path);
  }

  /** The names in a folder, as far as a probe's `paths` asked for them. */
  namesIn(folder: string): string[] {
    const inside = [...this.paths].filter((path) => path.startsWith(`${folder}/`));
    return inside.map((path) => path.slice(folder.length + 1)).filter((name) => !name.includes('/'));
  }

  output(script: string): string {
    return this.outputs.get(script)?.trim() ?? '';
  }
}

/** Runs all probes in one round trip. */
export async function observe(reader: HostReader, probes: readonly Probe[]): Promise<Observations> {
  const marker = randomUUID();
  const sections = Object.entries(scriptsOf(joinProbes(probes)));
  const script = sh`{
    has() { command -v "$1" >/dev/null; }
    ${lines(
      sections.map(
        ([, section]) => sh`${section}
      echo ${marker}`,
      ),
    )}
  } 2>/dev/null`;
  // The environment is itself a fact, so the locale is left as it is until the files have been read.
  const { stdout } = await reader.query(script, { usersCommand: true });
  const parts = stdout.toString().split(`${marker}\n`);
  const outputs = new Map(sections.map(([name], index) => [name, parts[index] ?? '']));
  return new Observations(
    parseFiles(outputs.get('files') ?? ''),
    new Set(outputs.get('paths')?.split('\n')),
    parseLinks(outputs.get('links') ?? ''),
    outputs,
  );
}

export function joinProbes(probes: readonly Probe[]): Required<Probe> {
  const all = (kind: 'files' | 'paths' | 'links'): string[] => [
    ...new Set(probes.flatMap((probe) => probe[kind] ?? [])),
  ];
  const scripts = Object.fromEntries(probes.flatMap((probe) => Object.entries(probe.scripts ?? {})));
  return { files: all('files'), paths: all('paths'), links: all('links'), scripts };
}

function scriptsOf({ files, paths, links, scripts }: Required<Probe>): Record<string, Script> {
  const unquoted = (patterns: readonly string[]): Script => new Script(patterns.join(' '));
  return {
    files: sh`head -n 1000000 /dev/null ${unquoted(files)}
      export LC_ALL=C PATH="$PATH:/sbin:/usr/sbin:/usr/local/sbin"`,
    paths: sh`for path in ${unquoted(paths)}; do [ -e "$path" ] && printf '%s\n' "$path"; done`,
    links: sh`set --
      for path in ${unquoted(links)}; do [ -h "$path" ] && set -- "$@" "$path"; done
      [ $# = 0 ] || QUOTING_STYLE=literal ls -ldn "$@"`,
    ...scripts,
  };
}

/** head(1) puts `==> path <==` above each file that it could open. */
function parseFiles(output: string): Map<string, string> {
  const [, ...parts] = output.split(/\n==> (\/.*) <==\n/);
  const files = new Map<string, string>();
  for (let at = 0; at < parts.length; at += 2) files.set(parts[at] ?? '', parts[at + 1] ?? '');
  return files;
}

function parseLinks(listing: string): Map<string, string> {
  return new Map([...listing.matchAll(/ (\/.*?) -> (.*)$/gm)].map(([, path = '', target = '']) => [path, target]));
}
