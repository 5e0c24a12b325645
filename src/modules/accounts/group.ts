import type { HostReader } from '../../host/access.js';
import { dict, type Dict, type Fields } from '../../values/value.js';
import { rule } from '../argument-rules.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import { defineEdit } from '../files/edit/in-turn.js';
import type { Change } from '../module.js';
import {
  flag,
  nameArgument,
  option,
  queryRecords,
  recordAnswer,
  recordPrograms,
  runProgram,
} from '../system/programs.js';
import { lookUp, parseGroups, type GroupEntry } from './database.js';
import { toolFailure } from './tool-failure.js';

const ARGUMENTS = {
  name: nameArgument(),
  state: arg.oneOf('absent', 'present').default('present'),
  gid: arg.integer().optional(),
  gid_min: arg.integer().optional(),
  gid_max: arg.integer().optional(),
  system: arg.boolean().default(false),
  force: arg.boolean().default(false),
  local: arg.boolean().default(false),
  non_unique: arg.boolean().default(false),
};

type GroupArguments = ArgumentsOf<typeof ARGUMENTS>;

interface GroupState {
  readonly entry: GroupEntry | undefined;
  /** The host has BusyBox's `addgroup`, and no `groupadd`. */
  readonly usesBusybox: boolean;
}

export const group = defineEdit({
  name: 'ansible.builtin.group',
  args: ARGUMENTS,
  rules: [
    rule.requiredIf('non_unique', true, ['gid']),
    ({ values: { force, local } }) =>
      force && local
        ? 'force is not a valid option for local, force=True and local=True are mutually exclusive'
        : undefined,
    ({ values, given }) => {
      const limit = ['gid_min', 'gid_max'].find((name) => given.has(name));
      return values.local && limit ? `'${limit}' can not be used with 'local'` : undefined;
    },
  ],

  inspect: inspectGroup,

  plan(args, state, { reapply }) {
    const { name, gid } = args;
    const { entry } = state;
    const result = resultOf(args, entry);
    if (args.state === 'absent') {
      return { result, changes: entry ? [change(`remove the group ${name}`, removal(args, state), args, entry)] : [] };
    }
    if (!entry) return { result, changes: [change(`add the group ${name}`, creation(args, state), args, entry)] };
    if (gid === undefined || (gid === entry.gid && (!reapply || state.usesBusybox))) return { result, changes: [] };
    const words = [args.local ? 'lgroupmod' : 'groupmod', ...numbering(args)];
    return { result, changes: [change(`give the group ${name} the id ${gid}`, words, args, entry)] };
  },
});

async function inspectGroup({ name, local }: GroupArguments, reader: HostReader): Promise<GroupState> {
  const found = await queryRecords(reader, `looking up the group ${name}`, [
    recordAnswer('entry', lookUp('group', name, local)),
    recordPrograms('groupadd', 'addgroup'),
  ]);
  return { entry: parseGroups(found.get('entry'))[0], usesBusybox: !found.has('groupadd') && found.has('addgroup') };
}

function creation(args: GroupArguments, { usesBusybox }: GroupState): string[] {
  const { gid, gid_min: min, gid_max: max, system, local } = args;
  if (usesBusybox && (min ?? max) === undefined) return ['addgroup', ...option('-g', gid), ...flag('-S', system)];
  return [
    local ? 'lgroupadd' : 'groupadd',
    ...numbering(args),
    ...flag('-r', system),
    ...(min === undefined ? [] : ['-K', `GID_MIN=${min}`]),
    ...(max === undefined ? [] : ['-K', `GID_MAX=${max}`]),
  ];
}

function numbering({ gid, non_unique }: GroupArguments): string[] {
  return [...option('-g', gid), ...flag('-o', non_unique)];
}

function removal({ local, force }: GroupArguments, { usesBusybox }: GroupState): string[] {
  return usesBusybox ? ['delgroup'] : [local ? 'lgroupdel' : 'groupdel', ...flag('-f', force)];
}

function change(summary: string, words: readonly string[], args: GroupArguments, old: GroupEntry | undefined): Change {
  const { name, state, gid } = args;
  const shown = (exists: boolean, id: number | undefined): Dict =>
    dict({ name, state: exists ? 'present' : 'absent', gid: exists && id !== undefined ? BigInt(id) : undefined });
  return {
    summary,
    diff: { before: shown(old !== undefined, old?.gid), after: shown(state === 'present', gid) },
    async apply(writer) {
      await runProgram(writer, { words: [...words, name] }, (outcome) => toolFailure(outcome, { name }));
      return resultOf(args, state === 'present' ? (await inspectGroup(args, writer)).entry : undefined);
    },
  };
}

function resultOf({ name, state, system }: GroupArguments, entry: GroupEntry | undefined): Fields {
  return { name, state, ...(entry && state === 'present' && { gid: BigInt(entry.gid), system }) };
}
