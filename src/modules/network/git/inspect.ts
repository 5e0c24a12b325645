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

export async function inspectCheckout(args: GitArguments, reader: HostReader): Promise<Checkout | undefined> {
  if (!args.dest) return undefined;
  const { executable: git, remote, bare, separate_git_dir: separate } = args;
  const outcome = await reader.query(sh`${gitSetUp(args)}
${isCloned(args)} || exit 0
directory=$(cd ${operand(args.dest)} && ${git} rev-parse --absolute-git-dir) || exit
${record('directory', sh`"$directory"`)}
${separate === undefined ? NOTHING : recordIf('separate', sh`[ "$directory" -ef ${separate} ]`)}
${args.archive === undefined ? NOTHING : recordIf('archive', archiveIsCurrent(args, args.archive))}
cd ${operand(args.dest)}
${recordOutput('refs', sh`${git} show-ref --head`)}
${recordOutput('branch', sh`${git} symbolic-ref -q HEAD || ${git} symbolic-ref -q ${`refs/remotes/${remote}/HEAD`}`)}
${recordOutput('url', sh`${git} config --get ${`remote.${remote}.url`}`)}
${bare ? NOTHING : recordOutput('status', sh`${git} status --porcelain --untracked-files=no || exit`)}
${args.recursive && !bare ? recordOutput('submodules', sh`[ ! -f .gitmodules ] || ${git} submodule status --recursive`) : NOTHING}`);
  if (outcome.code !== 0) throw gitFailure(args, ['status'], outcome);
  const { fields } = parseRecords(outcome.stdout);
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
  const outcome = await reader.query(sh`${gitSetUp(args)}
${enter}
${args.executable} ${words}`);
  if (outcome.code !== 0) throw gitFailure(args, words, outcome);
  return parseRefs(outcome.stdout.toString());
}

function isCloned({ dest = '', bare }: GitArguments): Script {
  const path = operand(dest);
  return bare ? sh`[ -f ${path}/config ]` : sh`{ [ -f ${path}/.git/config ] || [ -f ${path}/.git ]; }`;
}

/** The branch that `HEAD` names is under the key `ref:`. */
function parseRefs(listing: string): Refs {
  const rows = listing.split('\n').map((line) => line.split(/\s+/));
  return new Map(
    rows.flatMap(([id = '', name]) => (name === undefined ? [] : [id === 'ref:' ? [id, name] : [name, id]])),
  );
}
