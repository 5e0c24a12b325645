import { ModuleFailure } from '../../module.js';
import { flag, option } from '../../system/programs.js';
import type { GitArguments } from './arguments.js';
import { repositoryUrl, type Git } from './client.js';
import type { Checkout } from './inspect.js';
import { canBeShallow, depthOf, type Revision } from './revision.js';

export function cloneWords(args: GitArguments, revision: Revision, dest: string): string[] {
  const depth = canBeShallow(args, revision) ? depthOf(args) : undefined;
  const isNamed = revision.kind === 'branch' || revision.kind === 'tag';
  return [
    'clone',
    ...(args.bare ? ['--bare'] : ['--origin', args.remote]),
    ...option('--depth', depth),
    ...flag('--single-branch', args.single_branch),
    ...option('--branch', isNamed && (depth !== undefined || args.single_branch) ? revision.name : undefined),
    ...option('--reference', args.reference),
    ...option('--separate-git-dir', args.separate_git_dir),
    '--',
    repositoryUrl(args),
    dest,
  ];
}

/** What a clone leaves to be done. */
export async function completeClone(git: Git, args: GitArguments): Promise<void> {
  const { bare, remote, refspec } = args;
  if (bare && remote !== 'origin') await git.run(['remote', 'add', remote, repositoryUrl(args)]);
  if (refspec !== undefined) await git.run(['fetch', ...option('--depth', depthOf(args)), remote, refspec]);
}

export async function fetchRevision(git: Git, args: GitArguments, revision: Revision): Promise<void> {
  const { remote, bare } = args;
  const { kind, name } = revision;
  const depth = canBeShallow(args, revision) ? depthOf(args) : undefined;
  const branches = (pattern: string): string =>
    `+refs/heads/${pattern}:refs/${bare ? 'heads' : `remotes/${remote}`}/${pattern}`;
  const tags = (pattern: string): string => `+refs/tags/${pattern}:refs/tags/${pattern}`;
  const isNarrow = depth !== undefined || (args.single_branch && kind !== 'other');
  const narrow = kind === 'branch' ? [branches(name)] : kind === 'tag' ? [tags(name)] : [];
  const refspecs = [
    ...(isNarrow ? narrow : [branches('*'), ...flag(tags('*'), bare)]),
    ...(args.refspec === undefined ? [] : [args.refspec]),
  ];
  // A narrow clone knows one branch, and only one that it knows can be tracked.
  if (isNarrow && kind === 'branch' && !bare) await git.run(['remote', 'set-branches', remote, name]);
  const options = [...option('--depth', depth), ...flag('--tags', depth === undefined), ...flag('--force', args.force)];
  await git.run(['fetch', ...options, remote, ...refspecs]);
}

export async function switchTo(
  git: Git,
  args: GitArguments,
  revision: Revision,
  old: Checkout | undefined,
): Promise<void> {
  const { kind, name } = revision;
  if (args.bare || kind === 'default') return;
  if (kind !== 'branch') return void (await git.run(['checkout', '--force', name, '--'], `Failed to checkout ${name}`));
  // Going to a new branch, git keeps an untracked file that is in the way, and fails.
  const force = flag('--force', old?.refs.has(`refs/heads/${name}`));
  await git.run(
    ['checkout', ...force, '-B', name, localName(args, revision), '--'],
    `Failed to checkout branch ${name}`,
  );
}

function localName({ bare, remote }: GitArguments, { kind, name }: Revision): string {
  return kind === 'branch' && !bare ? `refs/remotes/${remote}/${name}` : name;
}

/** Only an annotated tag has a signature of its own. A plain one stands for its commit. */
export async function verifySignature(git: Git, args: GitArguments, revision: Revision): Promise<void> {
  if (!args.verify_commit) return;
  const target = localName(args, revision);
  const isAnnotated = revision.kind === 'tag' && (await git.run(['cat-file', '-t', target])) === 'tag';
  const command = isAnnotated ? 'verify-tag' : 'verify-commit';
  const failure = `Failed to verify GPG signature of commit/tag "${args.version}"`;
  const { stderr } = await git.runForResult([command, '--raw', target], failure);
  if (args.gpg_allowlist.length === 0) return;
  // The line ends with the fingerprint of the primary key, which is what a list names where a subkey signed.
  const fingerprint = /^\[GNUPG:\] VALIDSIG .* (\w+)$/m.exec(stderr.toString())?.[1] ?? '';
  if (!args.gpg_allowlist.includes(fingerprint)) {
    throw new ModuleFailure(`The gpg_allowlist does not include the public key "${fingerprint}" for this commit`);
  }
}

/** Tells whether any of them moved. */
export async function updateSubmodules(git: Git, { track_submodules, force }: GitArguments): Promise<boolean> {
  const status = (): Promise<string> => git.run(['submodule', 'status', '--recursive']);
  const before = await status();
  if (before === '') return false;
  await git.run(['submodule', 'sync', '--recursive']);
  await git.run([
    'submodule',
    'update',
    '--init',
    '--recursive',
    ...flag('--remote', track_submodules),
    ...flag('--force', force),
  ]);
  const commits = (listing: string): string => listing.replace(/ \(.*\)$/gm, '');
  return commits(await status()) !== commits(before);
}
