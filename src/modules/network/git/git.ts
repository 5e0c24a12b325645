import type { HostReader, HostWriter } from '../../../host/access.js';
import type { Fields } from '../../../values/value.js';
import { beforeAnyChange } from '../../files/failure.js';
import { defineModule, ModuleFailure, type Change, type Plan, type TaskContext } from '../../module.js';
import { withoutUserInfo } from '../http/request.js';
import { archiveFormat, writeArchive } from './archive.js';
import { GIT_ARGUMENTS, GIT_RULES, type GitArguments } from './arguments.js';
import { Git, repositoryUrl } from './client.js';
import { inspectCheckout, listRemote, type Checkout, type Refs } from './inspect.js';
import { cloneWords, completeClone, fetchRevision, switchTo, updateSubmodules, verifySignature } from './operations.js';
import { canBeShallow, depthOf, isCurrent, resolveRevision, type Revision } from './revision.js';

interface GitState {
  readonly checkout: Checkout | undefined;
  readonly remote: Refs;
  readonly revision: Revision;
}

export const git = defineModule({
  name: 'ansible.builtin.git',
  args: GIT_ARGUMENTS,
  rules: GIT_RULES,

  async inspect(args, reader): Promise<GitState> {
    if (args.archive !== undefined) archiveFormat(args.archive);
    const [checkout, remote] = await Promise.all([
      inspectCheckout(args, reader),
      listRemote(args, reader, 'branches and tags'),
    ]);
    return { checkout, remote, revision: await wantedRevision(args, reader, remote, checkout) };
  },

  plan(args, state, task) {
    const { checkout, revision } = state;
    if (!checkout) return planClone(args, revision, task);
    const result = { before: checkout.head ?? null, after: checkout.head ?? null };
    const housekeeping = relocation(args, checkout);
    if (!args.update) return { result, changes: [...housekeeping, ...archiving(args, checkout.hasArchive)] };
    if (checkout.isModified && !args.force) {
      throw new ModuleFailure(`Local modifications exist in the destination: ${args.dest} (force=no).`, {
        before: result.before,
      });
    }
    const updates = needsUpdate(args, state, checkout) || task.reapply ? [update(args, revision, checkout, task)] : [];
    return {
      result: { ...result, remote_url_changed: urlDiffers(args, checkout) },
      changes: [...housekeeping, ...updates, ...archiving(args, checkout.hasArchive, updates.length > 0)],
    };
  },
});

async function wantedRevision(
  args: GitArguments,
  reader: HostReader,
  remote: Refs,
  checkout: Checkout | undefined,
): Promise<Revision> {
  const revision = resolveRevision(args, remote, checkout);
  if (revision.kind !== 'default' || (checkout && !args.update)) return revision;
  return resolveRevision(args, new Map([...remote, ...(await listRemote(args, reader, 'HEAD'))]), checkout);
}

function planClone(args: GitArguments, revision: Revision, task: TaskContext): Plan {
  const { dest } = args;
  const result = { before: null, after: revision.commit ?? revision.name };
  // Ansible reports a change here though it makes none, and playbooks read that as "not cloned yet".
  if (!args.clone || !dest) return { result: { ...result, changed: true }, changes: [] };
  const clone: Change = {
    summary: `clone ${withoutUserInfo(args.repo)} into ${dest}`,
    diff: { prepared: `>> Newly checked out ${result.after}` },
    async apply(writer) {
      await new Git(writer, args, undefined).run(cloneWords(args, revision, dest));
      const inside = new Git(writer, args, dest);
      await completeClone(inside, args);
      await verifySignature(inside, args, revision);
      return checkOut(inside, args, revision, undefined);
    },
  };
  const ignoresDepth = depthOf(args) !== undefined && !canBeShallow(args, revision);
  const warnings = ignoresDepth
    ? [
        'Ignoring depth argument. Shallow clones are only available for HEAD, branches, tags or in combination with refspec.',
      ]
    : [];
  return { result, changes: [clone, ...(task.checkMode ? [] : archiving(args, false))], warnings };
}

function needsUpdate(args: GitArguments, { remote, revision }: GitState, checkout: Checkout): boolean {
  const mustLook = args.verify_commit || args.track_submodules;
  const isAstray = checkout.isModified || checkout.lacksSubmodules || urlDiffers(args, checkout);
  return mustLook || isAstray || !isCurrent(args, revision, remote, checkout);
}

function urlDiffers(args: GitArguments, { url }: Checkout): boolean {
  return ![repositoryUrl(args), args.repo].includes(url);
}

/** A fetch that moves only other branches and tags is no change. */
function update(args: GitArguments, revision: Revision, old: Checkout, { wantsDiff }: TaskContext): Change {
  const before = old.head ?? null;
  const isCertain = old.isModified || urlDiffers(args, old);
  const msg = old.isModified ? `Local modifications exist in the destination: ${args.dest}` : undefined;
  return {
    summary: `update ${args.dest} to ${args.version}`,
    opaque: true,
    predict() {
      const after = revision.commit ?? revision.name;
      const diff = wantsDiff && after !== before ? { prepared: `>> ${before} would become ${after}` } : undefined;
      return { after, diff, changed: isCertain || old.lacksSubmodules || after !== before };
    },
    async apply(writer) {
      const inside = new Git(writer, args, args.dest);
      if (old.isModified) await inside.run(['reset', '--hard', 'HEAD']);
      if (urlDiffers(args, old))
        await inside.run(['remote', old.url ? 'set-url' : 'add', args.remote, repositoryUrl(args)]);
      const fetching = fetchRevision(inside, args, revision).then(() => verifySignature(inside, args, revision));
      await (isCertain || args.bare ? fetching : beforeAnyChange(fetching));
      const fields = await checkOut(inside, args, revision, old);
      const moved = fields.after !== before;
      const diff =
        wantsDiff && moved && before
          ? { prepared: `${await inside.run(['diff', before, 'HEAD', '--'])}\n` }
          : undefined;
      return { ...fields, msg, diff, changed: isCertain || moved || fields.submodules_changed === true };
    },
  };
}

async function checkOut(
  inside: Git,
  args: GitArguments,
  revision: Revision,
  old: Checkout | undefined,
): Promise<Fields> {
  await switchTo(inside, args, revision, old);
  const submodulesMoved = args.recursive && !args.bare && (await updateSubmodules(inside, args));
  return { after: await inside.run(['rev-parse', 'HEAD']), submodules_changed: submodulesMoved || undefined };
}

function relocation(args: GitArguments, checkout: Checkout): Change[] {
  const { separate_git_dir: wanted, dest = '' } = args;
  if (wanted === undefined || checkout.isAtSeparateDirectory) return [];
  const fields = { git_dir_before: checkout.gitDirectory, git_dir_now: wanted };
  const apply = async (writer: HostWriter): Promise<Fields> => {
    await new Git(writer, args, undefined).run(['init', '--separate-git-dir', wanted, '--', dest]);
    return fields;
  };
  return [{ summary: `move the repository of ${dest} to ${wanted}`, apply }];
}

function archiving(args: GitArguments, isCurrentNow: boolean, mayGoStale = false): Change[] {
  const { archive } = args;
  if (archive === undefined || (isCurrentNow && !mayGoStale)) return [];
  return [
    {
      summary: `archive ${args.dest} as ${archive}`,
      opaque: true,
      predict: () => ({ changed: !isCurrentNow }),
      apply: async (writer) => ({ changed: await writeArchive(writer, args, archive) }),
    },
  ];
}
