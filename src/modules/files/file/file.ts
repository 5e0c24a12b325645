import type { HostReader } from '../../../host/access.js';
import { lookUpAccounts, type AccountIds } from '../../../host/files/account-ids.js';
import { inspectFile, type InspectedFile } from '../../../host/files/inspect.js';
import type { Entry } from '../../../host/files/listing.js';
import { setAttributes } from '../../../host/files/set-attributes.js';
import { removeOnExit, step } from '../../../host/files/steps.js';
import { sh } from '../../../host/script.js';
import type { Fields } from '../../../values/value.js';
import { defineModule, ModuleFailure, type Plan, type TaskContext } from '../../module.js';
import { differenceForNew, settingsForNew } from '../attributes.js';
import { withLabels } from '../bulk-attributes.js';
import { failingWith } from '../failure.js';
import { inspectedFields, stateOf } from '../path-fields.js';
import { inspectAbsent, planAbsent, type AbsentState } from './absent.js';
import { FILE_ARGUMENTS, type FileArguments } from './arguments.js';
import { listDescendants, planDirectory } from './directory.js';
import {
  inspectHardLink,
  inspectSymbolicLink,
  planHardLink,
  planSymbolicLink,
  type HardLinkState,
  type SymbolicLinkState,
} from './links.js';
import { timeWork, wantedTimes, type WantedTimes } from './times.js';
import { attributeWork, planWork, wordOf, type Work } from './work.js';

interface PlainState {
  readonly state: 'file' | 'directory' | 'touch';
  readonly file: InspectedFile;
  readonly times: WantedTimes;
  readonly descendants: readonly Entry[];
}

type State = AbsentState | SymbolicLinkState | HardLinkState | PlainState;

export const file = defineModule({
  name: 'ansible.builtin.file',
  args: FILE_ARGUMENTS,

  async inspect(args, reader, task) {
    const [found, accounts] = await Promise.all([
      inspectFor(args, reader, task),
      task.checkMode ? lookUpAccounts(reader, args.owner, args.group) : {},
    ]);
    const refuse = (message: string): ModuleFailure =>
      new ModuleFailure(message, { path: args.path, ...inspectedFields(found.file) });
    if (args.recurse && found.state !== 'directory') throw refuse("recurse option requires state to be 'directory'");
    if (args.src && found.state !== 'link' && found.state !== 'hard') {
      throw refuse("src option requires state to be 'link' or 'hard'");
    }
    return { found, accounts };
  },

  plan(args, { found, accounts }, task) {
    const warnings = accountWarnings(args, accounts);
    const onFailure = { ...failureFields(found.file), warnings: warnings.length > 0 ? warnings : undefined };
    const plan = failingWith(onFailure, () => planFor(args, found, task));
    const result = task.wantsDiff ? plan.result : { ...plan.result, diff: undefined };
    return { ...plan, result, warnings: [...warnings, ...(plan.warnings ?? [])] };
  },
});

function planFor(args: FileArguments, found: State, task: TaskContext): Plan {
  switch (found.state) {
    case 'absent':
      return planAbsent(args.path, found);
    case 'link':
      return planSymbolicLink(args, found);
    case 'hard':
      return planHardLink(args, found);
    case 'directory':
      return planDirectory(args, found.file, found.times, found.descendants, task);
    case 'touch':
      return planTouch(args, found, task);
    case 'file':
      return planExisting(args, found);
  }
}

/** Ansible describes a path only if it leads somewhere. */
function failureFields(subject: InspectedFile): Fields {
  return { path: subject.path, ...(!subject.dangles && inspectedFields(subject)) };
}

/** Check mode has not made the accounts that earlier tasks would have. */
function accountWarnings({ owner, group }: FileArguments, { uid, gid }: AccountIds): string[] {
  const missing = [...(uid === null ? [`user ${owner}`] : []), ...(gid === null ? [`group ${group}`] : [])];
  return missing.map((account) => `failed to look up ${account}. A real run needs it to exist by this task`);
}

async function inspectFor(args: FileArguments, reader: HostReader, task: TaskContext): Promise<State> {
  const { path, state, follow, recurse } = args;
  if (state === 'absent') return inspectAbsent(path, reader, task);
  if (state === 'link') return inspectSymbolicLink(args, reader);
  if (state === 'hard') return inspectHardLink(args, reader);
  const [found, times, listed] = await Promise.all([
    inspectFile(reader, path, { follow, wanted: args, forecast: task.wantsDiff }),
    wantedTimes(args, reader),
    recurse ? listDescendants(args, reader) : [],
  ]);
  const descendants = await withLabels(listed, found, args, reader);
  if (state) return { state, file: found, times, descendants };

  // Without `state`, the path stays what it is.
  if (found.isLink) return inspectSymbolicLink(args, reader);
  const current = stateOf(found.status);
  if (current === 'hard')
    return args.src ? inspectHardLink(args, reader) : { state: current, file: found, times, source: undefined };
  const isDirectory = current === 'directory' || (current === 'absent' && recurse);
  return { state: isDirectory ? 'directory' : 'file', file: found, times, descendants };
}

function planExisting(args: FileArguments, { file: found, times }: PlainState): Plan {
  const { path, status, accessError } = found;
  const state = stateOf(status);
  if (accessError) throw new ModuleFailure(`cannot inspect ${path}: ${accessError}`, { path });
  if (state !== 'file' && state !== 'hard') {
    throw new ModuleFailure(`file (${path}) is ${state}, cannot continue`, { state });
  }
  return planWork({ path, names: { path }, described: found }, [
    attributeWork(found, args),
    timeWork(wordOf(found), status, times),
  ]);
}

function planTouch(args: FileArguments, { file: found, times }: PlainState, { checkMode }: TaskContext): Plan {
  const { path } = args;
  if (found.dangles && args.follow) throw new ModuleFailure(`cannot touch ${path}: it is a symlink that leads nowhere`);
  const parts = [
    { steps: [], before: { state: stateOf(found.status) }, after: { state: 'touch' } },
    found.status ? attributeWork(found, args) : emptyFileWork(found, args),
    timeWork(wordOf(found), found.status, times),
  ];
  // Of a file that check mode has not made, Ansible shows nothing.
  const shown = checkMode && !found.status ? parts.map(({ steps }) => ({ steps })) : parts;
  return planWork({ path, names: { dest: path }, described: found }, shown);
}

/** A file that cannot be given its attributes is removed again, so that the next run does not take it for done. */
function emptyFileWork(found: InspectedFile, args: FileArguments): Work {
  const word = wordOf(found);
  return {
    ...differenceForNew('file', found, args),
    steps: [
      step(sh`made=; [ ! -e ${word} ] && made=${word}; true >>${word}`, 'Error, could not touch target'),
      removeOnExit(sh`"$made"`),
      ...setAttributes(word, settingsForNew('file', found, args)),
      sh`made=`,
    ],
  };
}
