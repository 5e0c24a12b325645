import type { HostWriter, CommandResult } from '../../../host/access.js';
import { operand } from '../../../host/files/paths.js';
import { UserError } from '../../../errors/user-error.js';
import type { Fields } from '../../../values/value.js';
import { rule } from '../../argument-rules.js';
import { arg, type ArgumentsOf } from '../../arguments.js';
import { defineEdit } from '../../files/edit/in-turn.js';
import { ModuleFailure, type Change, type TaskContext } from '../../module.js';
import { attemptProgram, option, runProgram } from '../programs.js';
import { readTextFile, textOf, writeLines, type TextFile } from '../text-file.js';
import { shownEntries, withEntry, withoutEntry } from './fstab.js';
import { inspectMountPoint, type MountPoint } from './mount-point.js';

const DEFAULT_FSTAB = '/etc/fstab';

const ARGUMENTS = {
  path: arg.path().alias('name'),
  state: arg.oneOf('absent', 'absent_from_fstab', 'mounted', 'present', 'unmounted', 'remounted', 'ephemeral'),
  src: arg.path().optional(),
  fstype: arg.string().optional(),
  opts: arg.string().optional(),
  dump: arg.string().default('0'),
  passno: arg.string().default('0'),
  boot: arg.boolean().default(true),
  fstab: arg.string().default(DEFAULT_FSTAB),
  backup: arg.boolean().default(false),
};

type MountArguments = ArgumentsOf<typeof ARGUMENTS>;

export const mount = defineEdit({
  name: 'ansible.posix.mount',
  args: ARGUMENTS,
  rules: [
    ...['mounted', 'present', 'ephemeral'].map((state) => rule.requiredIf('state', state, ['src', 'fstype'])),
    ({ values }) => {
      const blank = ['path', 'src', 'fstype', 'dump', 'passno'].find((name) => values[name] === '');
      return blank && `${blank} cannot be blank`;
    },
  ],
  isAction: ({ state }) => state === 'remounted',

  async inspect({ fstab, path, src }, reader) {
    const [table, point] = await Promise.all([readTextFile(reader, fstab), inspectMountPoint(reader, path, src)]);
    return { table, point };
  },

  plan(args, { table, point }, task) {
    const { path, src, fstype, dump, passno, fstab } = args;
    const boot = args.boot ? 'yes' : 'no';
    const result = { name: path, src, fstype, opts: optionsOf(args), dump, passno, fstab, boot, backup_file: '' };
    return { result, changes: changesFor(args, table, point, task), managedFiles: [table.file.path] };
  },
});

function changesFor(args: MountArguments, table: TextFile, point: MountPoint, task: TaskContext): Change[] {
  const edit = tableEdit(args, table, task);
  switch (args.state) {
    case 'present':
    case 'absent_from_fstab':
      return edit;
    case 'absent':
      // The table goes last, so that a run after a failed unmount still finds work to do.
      return edit.length === 0
        ? []
        : [...(point.isMounted ? [unmounting(args)] : []), ...pointRemoval(args, point), ...edit];
    case 'unmounted':
      return point.isMounted ? [unmounting(args)] : [];
    case 'remounted':
      return [remounting(args)];
    case 'mounted':
      if (point.isMounted && edit.length === 0) return [];
      return [
        ...edit,
        undoing(point.isMounted ? remounting(args) : mounting(args, point), edit.length > 0, table, task),
      ];
    case 'ephemeral':
      if (!point.isMounted) return [mounting(args, point)];
      if (point.holdsSource) return [remounting(args)];
      throw new ModuleFailure(
        `Ephemeral mount point is already mounted with a different source than the specified one. Unmount ${args.path} first, or use another path.`,
      );
  }
}

function optionsOf({ opts, boot, state }: MountArguments): string {
  const given = opts || 'defaults';
  return boot || state === 'ephemeral' || given.split(',').includes('noauto') ? given : `${given},noauto`;
}

function tableEdit(args: MountArguments, table: TextFile, task: TaskContext): Change[] {
  const { state, path, src = '', fstype = '' } = args;
  const isListed = state === 'present' || state === 'mounted';
  if (!isListed && !state.startsWith('absent')) return [];
  const lines = isListed
    ? withEntry(table.lines, { ...args, src, fstype, opts: optionsOf(args) })
    : withoutEntry(table.lines, path, args.src);
  if (textOf(lines) === textOf(table.lines) && !(isListed && task.reapply)) return [];
  return [
    writeLines(table, lines, task, {
      backup: args.backup,
      diff: () => ({
        before: textOf(shownEntries(table.lines, path)),
        after: textOf(shownEntries(lines, path)),
        beforeHeader: args.fstab,
        afterHeader: args.fstab,
      }),
      makeParents: true,
      result: ({ backupFile }) => ({ backup_file: backupFile }),
    }),
  ];
}

/** An entry that cannot be mounted could keep the host from booting, so the old table comes back. */
function undoing(change: Change, isEdited: boolean, table: TextFile, task: TaskContext): Change {
  const apply = async (writer: HostWriter): Promise<Fields | void> => {
    try {
      return await change.apply(writer);
    } catch (error) {
      if (isEdited && error instanceof UserError)
        await writeLines(table, table.lines, task, { makeParents: true }).apply(writer);
      throw error;
    }
  };
  return { ...change, apply };
}

function mounting(args: MountArguments, { missing }: MountPoint): Change {
  return {
    summary: `mount ${args.path}`,
    async apply(writer) {
      if (missing.length > 0)
        await runProgram(writer, { words: ['mkdir', '-p', operand(args.path)] }, failure('making dir', args));
      const outcome = await attemptProgram(writer, { words: ['mount', ...mountOperands(args)] });
      if (outcome.code === 0) return;
      if (missing.length > 0) await attemptProgram(writer, { words: ['rmdir', ...missing.toReversed()] });
      throw failure('mounting', args)(outcome);
    },
  };
}

function remounting(args: MountArguments): Change {
  const extra = args.state === 'remounted' && args.opts && args.opts !== 'defaults' ? `,${args.opts}` : '';
  return {
    summary: `remount ${args.path}`,
    async apply(writer) {
      const outcome = await attemptProgram(writer, {
        words: ['mount', '-o', `remount${extra}`, ...mountOperands(args)],
      });
      if (outcome.code === 0) return;
      // Mounting afresh would take the table's options, not the task's.
      if (extra) throw failure('remounting', args)(outcome);
      await runProgram(writer, { words: ['umount', operand(args.path)] }, failure('remounting', args));
      await runProgram(writer, { words: ['mount', ...mountOperands(args)] }, failure('mounting', args));
    },
  };
}

function mountOperands({ state, path, src = '', fstype, opts, fstab }: MountArguments): string[] {
  if (state !== 'ephemeral') return [...option('-T', fstab === DEFAULT_FSTAB ? undefined : fstab), operand(path)];
  return [
    ...option('-t', fstype),
    ...option('-o', opts && opts !== 'defaults' ? opts : undefined),
    operand(src),
    operand(path),
  ];
}

function unmounting(args: MountArguments): Change {
  const words = ['umount', operand(args.path)];
  return {
    summary: `unmount ${args.path}`,
    apply: async (writer) => void (await runProgram(writer, { words }, failure('unmounting', args))),
  };
}

function pointRemoval(args: MountArguments, { missing }: MountPoint): Change[] {
  if (missing.length > 0) return [];
  const words = ['rmdir', operand(args.path)];
  return [
    {
      summary: `remove ${args.path}`,
      apply: async (writer) => void (await runProgram(writer, { words }, failure('rmdir', args))),
    },
  ];
}

function failure(doing: string, { path }: MountArguments): (outcome: CommandResult) => ModuleFailure {
  return ({ stdout, stderr }) => new ModuleFailure(`Error ${doing} ${path}: ${stdout}${stderr}`);
}
