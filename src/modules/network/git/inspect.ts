import type { HostReader } from '../../../host/access.js';
import { operand } from '../../../host/files/paths.js';
import { NOTHING, parseRecords, record, recordOutput } from '../../../host/files/records.js';
import { sh, type Script } from '../../../host/script.js';
import { recordIf } from '../../system/programs.js';
import { archiveIsCurrent } from './archive.js';
import type { GitArguments } from './arguments.js';
import { gitFailure, gitSetUp, repositoryUrl } from './client.js';

/** Object ids by the full names of their refs. What an annotated tag leads to is under `NAME^{}`. */
export type Refs = ReadonlyMap<string, string>;

export interface Checkout {
  /** `undefined` in a repository without commits. */
  readonly head: string | undefined;
  /** The branch that is checked out, if one is. */
  readonly branch: string | undefined;
  /** The remote's default branch, as of the clone. */
  readonly defaultBranch: string | undefined;
  readonly url: string;
  readonly gitDirectory: string;
  readonly refs: Refs;
  readonly isModified: boolean;
  readonly lacksSubmodules: boolean;
  readonly hasArchive: boolean;
  readonly isAtSeparateDirectory: boolean;
}

/** git says "none" with 1, and fails with a higher code. */
const EXIT_ON_ERROR = sh`{ code=$?; [ $code = 1 ] || exit $code; }`;

export async function inspectCheckout(args: GitArguments, reader: HostReader): Promise<Checkout | undefined> {
  if (!args.dest) return undefined;
  const { executable: git, remote, bare, separate_git_dir: separate } = args;
  const result = await reader.query(sh`${gitSetUp(args)}
${isCloned(args)} || exit 0
directory=$(cd ${operand(args.dest)} && ${git} rev-parse --absolute-git-dir) || exit
${record('directory', sh`"$directory"`)}
${separate === undefined ? NOTHING : recordIf('separate', sh`[ "$directory" -ef ${separate} ]`)}
${args.archive === undefined ? NOTHING : recordIf('archive', archiveIsCurrent(args, args.archive))}
cd ${operand(args.dest)} || exit
${recordOutput('refs', sh`${git} show-ref --head || ${EXIT_ON_ERROR}`)}
${recordOutput('branch', sh`${git} symbolic-ref -q HEAD || ${git} symbolic-ref -q ${`refs/remotes/${remote}/HEAD`} || ${EXIT_ON_ERROR}`)}
${recordOutput('url', sh`${git} config --get ${`remote.${remote}.url`} || ${EXIT_ON_ERROR}`)}
${bare ? NOTHING : recordOutput('status', sh`${git} status --porcelain --untracked-files=no || exit`)}
${args.recursive && !bare ? recordOutput('submodules', sh`[ ! -f .gitmodules ] || ${git} submodule status --recursive || exit`) : NOTHING}`);
  if (result.code !== 0) throw gitFailure(args, ['status'], result);
  const { fields } = parseRecords(result.stdout);
  if (!fields.has('directory')) return undefined;
  const text = (key: string): string => fields.get(key)?.trimEnd() ?? '';
  const after = (prefix: string): string | undefined =>
    text('branch').startsWith(prefix) ? text('branch').slice(prefix.length) : undefined;
  const refs = parseRefs(text('refs'));
  return {
    head: refs.get('HEAD'),
    branch: after('refs/heads/'),
    defaultBranch: after(`refs/remotes/${remote}/`),
    url: text('url'),
    gitDirectory: text('directory'),
    refs,
    isModified: text('status') !== '',
    lacksSubmodules: /^[-+]/m.test(text('submodules')),
    hasArchive: fields.has('archive'),
    isAtSeparateDirectory: fields.has('separate'),
  };
}

/** Asks the remote from inside the checkout, if there is one, whose settings may say how to reach it. */
export async function listRemote(
  args: GitArguments,
  reader: HostReader,
  what: 'branches and tags' | 'HEAD',
): Promise<Refs> {
  const url = repositoryUrl(args);
  const words = what === 'HEAD' ? ['ls-remote', '--symref', url, 'HEAD'] : ['ls-remote', '--heads', '--tags', url];
  const enter = args.dest
    ? sh`if ${isCloned(args)}; then ${args.update ? sh`cd ${operand(args.dest)}` : sh`exit 0`}; fi`
    : NOTHING;
  const result = await reader.query(sh`${gitSetUp(args)}
${enter}
${args.executable} ${words}`);
  if (result.code !== 0) throw gitFailure(args, words, result);
  return parseRefs(result.stdout.toString());
}

function isCloned({ dest = '', bare }: GitArguments): Script {
  const path = operand(dest);
  return bare ? sh`[ -f ${path}/config ]` : sh`{ [ -f ${path}/.git/config ] || [ -f ${path}/.git ]; }`;
}

/** The branch that `HEAD` names is under the key `ref:`. A remote that is a clone also lists that of `origin/HEAD`. */
function parseRefs(listing: string): Refs {
  const refs = new Map<string, string>();
  for (const [id = '', name, symbolicName] of listing.split('\n').map((line) => line.split(/\s+/))) {
    if (name === undefined) continue;
    if (id !== 'ref:') refs.set(name, id);
    else if (symbolicName === 'HEAD') refs.set(id, name);
  }
  return refs;
}
