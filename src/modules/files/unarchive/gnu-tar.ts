import type { CommandResult } from '../../../host/access.js';
import { succeeded } from '../../../host/command-result.js';
import { operand } from '../../../host/files/paths.js';
import type { Scratch } from '../../../host/files/scratch.js';
import { sh } from '../../../host/script.js';
import { requireMembers, type Archive, type Comparison } from './archive.js';
import type { UnarchiveArguments } from './arguments.js';

/** GNU tar compares an archive with a folder by itself. */
export async function compareByGnuTar(
  args: UnarchiveArguments,
  archive: Archive,
  { host }: Scratch,
): Promise<Comparison> {
  const command = (action: readonly string[], options = args.extra_opts): string[] => [
    archive.gnuTar ?? 'tar',
    ...action,
    '-C',
    operand(args.dest),
    ...options,
    ...args.exclude.map((pattern) => `--exclude=${pattern}`),
    '-f',
    archive.path,
    ...(args.include.length > 0 ? ['--', ...args.include] : []),
  ];
  const quiet = args.extra_opts.filter((option) => !/^(-v+|--verbose)$/.test(option));
  const [listing, comparison] = await Promise.all([
    host.query(command(['--list', '--show-transformed-names', '--quoting-style=escape'], quiet)),
    host.query(command(['--diff'], quiet)),
  ]);
  const files = listing.stdout.toString('latin1').split('\n').slice(0, -1).map(unescapeName);
  requireMembers(args.src, listing, files);
  const shown = command(['--extract', ...(args.keep_newer ? ['--keep-newer-files'] : [])]);
  return {
    handler: archive.handler,
    files,
    members: files,
    differs: differs(comparison, args, archive),
    extraction: { script: sh`${shown}`, shown },
  };
}

const CONTROL_LETTERS = 'abtnvfr';
const FIRST_CONTROL = 7;

function unescapeName(line: string): string {
  const bytes = line.replace(/\\(?:([0-7]{3})|(.))/g, (_, octal?: string, letter: string = '') => {
    if (octal) return String.fromCharCode(Number.parseInt(octal, 8));
    return CONTROL_LETTERS.includes(letter)
      ? String.fromCharCode(FIRST_CONTROL + CONTROL_LETTERS.indexOf(letter))
      : letter;
  });
  return Buffer.from(bytes, 'latin1').toString().replace(/^\/+/, '');
}

/** tar ends with 1 for differences, and above that for errors. Only its lines tell which differences count. */
function differs(result: CommandResult, args: UnarchiveArguments, archive: Archive): boolean {
  if (result.code === 0) return false;
  const findings = `${result.stdout}\n${result.stderr}`.split('\n').map((line) => isDifference(line, args, archive));
  if (findings.includes(true)) return true;
  if (result.code > 1 || !findings.includes(false)) succeeded(result, `comparing ${args.src} with ${args.dest}`);
  return false;
}

/** Attributes that the task sets are not the archive's, and only root gets the archive's owners. */
function isDifference(
  line: string,
  { mode, owner, group }: UnarchiveArguments,
  { asRoot }: Archive,
): boolean | undefined {
  if (line.endsWith(': Mode differs')) return mode === undefined;
  if (line.endsWith(': Uid differs')) return asRoot && !owner;
  if (line.endsWith(': Gid differs')) return asRoot && !group;
  // `--strip-components` leaves the directories that it strips with an empty name.
  if (/^\S*tar: : /.test(line)) return false;
  return DIFFERENCE.test(line) || undefined;
}

const DIFFERENCE =
  /: (?:(?:Mod time|Size|Symlink|File type) differs|Contents differ|Not linked to .*|Warning: Cannot (?:stat|readlink): .*)$/;
