import { randomUUID } from 'node:crypto';
import type { CommandResult, HostReader } from '../../host/access.js';
import { succeeded } from '../../host/command-result.js';
import { lines, Script, sh } from '../../host/script.js';

/** What to find out about a host. Paths are our own constants, and may hold the shell's wildcards. */
export interface Probe {
  /** Files to read. One process reads those of all probes. */
  readonly files?: readonly string[];
  /** Paths of which only the existence matters. These cost no process. */
  readonly paths?: readonly string[];
  /** Symbolic links to read. One process reads those of all probes. */
  readonly links?: readonly string[];
  /** Scripts by name. They share one shell, and may use `has`. One that finds nothing must still end with status 0. */
  readonly scripts?: Readonly<Record<string, Script>>;
}

/** What a host answered to some probes. */
export class Observations {
  constructor(
    readonly files: ReadonlyMap<string, string>,
    readonly paths: ReadonlySet<string> = new Set(),
    readonly links: ReadonlyMap<string, string> = new Map(),
    private readonly results: ReadonlyMap<string, CommandResult> = new Map(),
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

  /** What a script printed. If it failed, so does the task: a fact that is missing or empty would mislead the play. */
  output(script: string): string {
    return outputOf(this.results, script).trim();
  }

  /** For a program that Ansible runs too, and without whose answer it goes on. Its failure is a warning. */
  outputOrWarn(script: string, warn: (text: string) => void): string {
    const result = this.results.get(script);
    if (result === undefined || result.code === 0) return this.output(script);
    warn(
      `The facts of ${script} are left out, since it failed: ${result.stderr.toString().trim() || `exit code ${result.code}`}`,
    );
    return '';
  }
}

/** Runs all probes in one round trip. */
export async function observe(reader: HostReader, probes: readonly Probe[]): Promise<Observations> {
  const marker = randomUUID();
  const sections = Object.entries(scriptsOf(joinProbes(probes)));
  const script = lines([
    sh`has() { command -v "$1" >/dev/null; }`,
    ...sections.flatMap(([, section]) => [section, sh`echo ${marker} $?; echo ${marker} >&2`]),
  ]);
  // The environment is itself a fact, so the locale is left as it is until the files have been read.
  const { stdout, stderr } = succeeded(
    await reader.query(script, { usersCommand: true, unheard: true }),
    'gathering facts',
  );
  const printed = stdout.toString().split(new RegExp(`${marker} (\\d+)\\n`));
  const complaints = stderr.toString().split(`${marker}\n`);
  const resultAt = (index: number): CommandResult => ({
    code: Number(printed[2 * index + 1] ?? 1),
    stdout: Buffer.from(printed[2 * index] ?? ''),
    stderr: Buffer.from(complaints[index] ?? ''),
  });
  const results = new Map(sections.map(([name], index) => [name, resultAt(index)]));
  return new Observations(
    parseFiles(outputOf(results, 'files')),
    new Set(outputOf(results, 'paths').split('\n')),
    parseLinks(outputOf(results, 'links')),
    results,
  );
}

function outputOf(results: ReadonlyMap<string, CommandResult>, script: string): string {
  const result = results.get(script);
  return result ? succeeded(result, `gathering facts (${script})`).stdout.toString() : '';
}

export function joinProbes(probes: readonly Probe[]): Required<Probe> {
  const all = (kind: 'files' | 'paths' | 'links'): string[] => [
    ...new Set(probes.flatMap((probe) => probe[kind] ?? [])),
  ];
  const scripts = Object.fromEntries(probes.flatMap((probe) => Object.entries(probe.scripts ?? {})));
  return { files: all('files'), paths: all('paths'), links: all('links'), scripts };
}

function scriptsOf({ files, paths, links, scripts }: Required<Probe>): Record<string, Script> {
  return {
    files: readFiles(files),
    paths: sh`export LC_ALL=C PATH="$PATH:/sbin:/usr/sbin:/usr/local/sbin"
      for path in ${unquoted(paths)}; do [ ! -e "$path" ] || printf '%s\n' "$path"; done`,
    // The link of a device or of a container's interface may go away between the test and the listing.
    links: sh`list_links() {
        set --
        for path in ${unquoted(links)}; do [ -h "$path" ] && set -- "$@" "$path"; done
        [ $# = 0 ] || QUOTING_STYLE=literal ls -ldn "$@"
      }; list_links || ls -ldn / >/dev/null`,
    ...scripts,
  };
}

function unquoted(patterns: readonly string[]): Script {
  return new Script(patterns.join(' '));
}

/**
 * The kernel refuses to show some of its files whatever their modes say, such as the speed of an interface that is down,
 * and uutils' head stops at the first such file. So the shell reads those of /sys, which have one line each, and if
 * head still fails it is given the others one at a time.
 */
function readFiles(patterns: readonly string[]): Script {
  const isAttribute = (pattern: string): boolean => pattern.startsWith('/sys/');
  return sh`read_files() {
      for path in ${unquoted(patterns.filter(isAttribute))}; do
        line=; [ -r "$path" ] && { IFS= read -r line <"$path" || [ -n "$line" ]; } && printf '\n==> %s <==\n%s' "$path" "$line"
      done 2>/dev/null
      set --
      for path in ${unquoted(patterns.filter((pattern) => !isAttribute(pattern)))}; do
        [ -f "$path" ] && [ -r "$path" ] && set -- "$@" "$path"
      done
      echo; head -n 1000000 /dev/null "$@" 2>/dev/null && return
      head -n 1 /dev/null || return
      for path; do
        echo; head -n 1000000 /dev/null "$path" || case $path in /proc/*) ;; *) return 1 ;; esac
      done
    }; read_files`;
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
