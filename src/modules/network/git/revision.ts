import type { GitArguments } from './arguments.js';
import type { Checkout, Refs } from './inspect.js';

/** What `version` stands for. */
export interface Revision {
  /** `default` is the remote's default branch before its name is known. `other` is most often a commit's id. */
  readonly kind: 'branch' | 'tag' | 'default' | 'other';
  readonly name: string;
  /** The commit, where that can be told without fetching. */
  readonly commit: string | undefined;
}

/** As in Ansible, `HEAD` is the branch that is checked out, and only without one the remote's default. */
export function resolveRevision({ version }: GitArguments, remote: Refs, checkout: Checkout | undefined): Revision {
  const name =
    version === 'HEAD'
      ? (checkout?.branch ?? checkout?.defaultBranch ?? remote.get('ref:')?.replace('refs/heads/', ''))
      : version;
  if (name === undefined) return { kind: 'default', name: version, commit: remote.get('HEAD') };
  const tip = remote.get(`refs/heads/${name}`);
  if (tip !== undefined || version === 'HEAD') return { kind: 'branch', name, commit: tip };
  const tagged = remote.get(`refs/tags/${name}^{}`) ?? remote.get(`refs/tags/${name}`);
  if (tagged !== undefined) return { kind: 'tag', name, commit: tagged };
  const isHead = /^[\da-f]{4,}$/.test(name) && checkout?.head?.startsWith(name);
  return { kind: 'other', name, commit: isHead ? checkout?.head : undefined };
}

/** Whether the checkout stands at the revision, and a fetch would bring nothing. */
export function isCurrent(args: GitArguments, revision: Revision, remote: Refs, checkout: Checkout): boolean {
  const branch = revision.kind === 'branch' ? revision.name : undefined;
  const standsThere = args.bare || (revision.commit === checkout.head && branch === checkout.branch);
  return (
    standsThere &&
    args.refspec === undefined &&
    fetchedRefs(args, revision, remote).every(([name, id]) => checkout.refs.get(name) === id)
  );
}

/** The remote's refs that a fetch keeps up to date, by their local names. */
function fetchedRefs(args: GitArguments, { name: wanted }: Revision, remote: Refs): (readonly [string, string])[] {
  const isNarrow = depthOf(args) !== undefined || args.single_branch;
  const localName = (name: string): string =>
    args.bare ? name : name.replace(/^refs\/heads\//, () => `refs/remotes/${args.remote}/`);
  return [...remote]
    .filter(([name]) =>
      isNarrow ? [`refs/heads/${wanted}`, `refs/tags/${wanted}`].includes(name) : /^refs\/.*[^}]$/.test(name),
    )
    .map(([name, id]) => [localName(name), id]);
}

export function depthOf({ depth = 0 }: GitArguments): number | undefined {
  return depth > 0 ? depth : undefined;
}

/** Servers cut a history short only below a ref. */
export function canBeShallow({ refspec }: GitArguments, { kind }: Revision): boolean {
  return kind !== 'other' || refspec !== undefined;
}
