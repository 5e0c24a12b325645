import type { HostReader } from '../../host/access.js';
import { sh, type Script } from '../../host/script.js';
import { dict } from '../../values/value.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import { splitWords } from '../../values/shell-words.js';
import { defineModule, type Change, type TaskContext } from '../module.js';
import {
  grepExisting,
  lacksProgram,
  nameArgument,
  queryRecords,
  recordAnswer,
  recordPrograms,
  runProgram,
} from './programs.js';
import { linesOf, readTextFile, writeLines, type TextFile } from './text-file.js';

const ARGUMENTS = {
  name: nameArgument(),
  params: arg.string().default(''),
  state: arg.oneOf('absent', 'present').default('present'),
  persistent: arg.oneOf('disabled', 'absent', 'present').default('disabled'),
};

type ModprobeArguments = ArgumentsOf<typeof ARGUMENTS>;

const LOAD_FOLDER = '/etc/modules-load.d';
const OPTIONS_FOLDER = '/etc/modprobe.d';

/** The lines that a folder's files should hold about the module, and a test for those that are about it. */
interface Persistence {
  readonly folder: string;
  readonly wanted: readonly string[];
  readonly isSatisfied: boolean;
  concerns(line: string): boolean;
}

export const modprobe = defineModule({
  name: 'community.general.modprobe',
  args: ARGUMENTS,
  rules: [
    ({ values }) =>
      /^[\w.:-]+$/.test(String(values.name)) ? undefined : `${values.name} is not the name of a kernel module`,
  ],

  async inspect(args, reader) {
    const mentions = (folder: string): Script =>
      recordAnswer(folder, grepExisting(['-HF', '-e', args.name], sh`${folder}/*.conf`));
    // The kernel spells a dash as an underscore. A module that is built in counts as loaded.
    const loaded = `^${args.name.replaceAll('-', '_')} |/${args.name}\\.ko$`;
    const found = await queryRecords(reader, `looking for the module ${args.name}`, [
      recordPrograms('modprobe'),
      sh`kernel=$(uname -r) || exit`,
      recordAnswer('loaded', grepExisting(['-hE', loaded], sh`/proc/modules "/lib/modules/$kernel/modules.builtin"`)),
      ...(args.persistent === 'disabled' ? [] : [LOAD_FOLDER, OPTIONS_FOLDER].map(mentions)),
    ]);
    if (!found.has('modprobe')) throw lacksProgram('modprobe');
    const stale = persistenceOf(args, found).filter(({ isSatisfied }) => !isSatisfied);
    const edits = await Promise.all(
      stale.map(async (rule) => ({ rule, files: await filesToEdit(reader, rule, args, found) })),
    );
    return { isLoaded: Boolean(found.get('loaded')), edits };
  },

  plan(args, { isLoaded, edits }, task) {
    const { name, params, state } = args;
    const isWanted = state === 'present';
    const switching = isLoaded !== isWanted || (isWanted && task.reapply) ? [loading(args, isLoaded)] : [];
    const persisting = edits.flatMap(({ rule, files }) => files.flatMap((file) => rewriting(file, rule, name, task)));
    return { result: { name, params, state }, changes: [...switching, ...persisting] };
  },
});

function loading({ name, params, state }: ModprobeArguments, isLoaded: boolean): Change {
  const words = state === 'present' ? ['modprobe', '--', name, ...splitWords(params)] : ['modprobe', '-r', '--', name];
  return {
    summary: `${state === 'present' ? 'load' : 'unload'} the module ${name}`,
    diff: { before: dict({ name, state: isLoaded ? 'present' : 'absent' }), after: dict({ name, state }) },
    apply: async (writer) => void (await runProgram(writer, { words })),
  };
}

function persistenceOf(
  { name, params, persistent }: ModprobeArguments,
  found: ReadonlyMap<string, string>,
): Persistence[] {
  if (persistent === 'disabled') return [];
  const wordsOf = (line: string): string[] => line.replace(/(^|\s)[#;].*/, '').match(/(?:"[^"]*"|\S)+/g) ?? [];
  const rule = (folder: string, prefix: readonly string[], values: readonly string[]): Persistence => {
    const concerns = (line: string): boolean => [...prefix, name].every((word, at) => wordsOf(line)[at] === word);
    const held = mentionsIn(found, folder)
      .filter(({ line }) => concerns(line))
      .flatMap(({ line }) => wordsOf(line).slice(prefix.length * 2));
    const stated = persistent === 'present' ? values : [];
    const isSatisfied = [...new Set(held)].sort().join(' ') === [...new Set(stated)].sort().join(' ');
    return {
      folder,
      concerns,
      isSatisfied,
      wanted: stated.map((value) => (prefix.length > 0 ? `${prefix} ${name} ${value}` : value)),
    };
  };
  const loadRule = rule(LOAD_FOLDER, [], [name]);
  // A task that gives no parameters leaves those of the host alone.
  return persistent === 'present' && params === ''
    ? [loadRule]
    : [loadRule, rule(OPTIONS_FOLDER, ['options'], wordsOf(params))];
}

function mentionsIn(found: ReadonlyMap<string, string>, folder: string): { path: string; line: string }[] {
  return linesOf(found.get(folder) ?? '').map((printed) => {
    const end = printed.indexOf('.conf:') + '.conf'.length;
    return { path: printed.slice(0, end), line: printed.slice(end + 1) };
  });
}

function filesToEdit(
  reader: HostReader,
  rule: Persistence,
  { name }: ModprobeArguments,
  found: ReadonlyMap<string, string>,
): Promise<TextFile[]> {
  const paths = mentionsIn(found, rule.folder)
    .filter(({ line }) => rule.concerns(line))
    .map(({ path }) => path);
  return Promise.all(
    Array.from(new Set([...paths, `${rule.folder}/${name}.conf`]), (path) => readTextFile(reader, path)),
  );
}

/** Old lines become comments. New ones go into the file that has the module's name. */
function rewriting(file: TextFile, rule: Persistence, name: string, task: TaskContext): Change[] {
  const added = file.file.givenPath === `${rule.folder}/${name}.conf` ? rule.wanted : [];
  if (added.length === 0 && !file.lines.some(rule.concerns)) return [];
  const kept = file.lines.flatMap((line) => (!rule.concerns(line) ? [line] : added.length > 0 ? [] : [`#${line}`]));
  return [writeLines(file, [...kept, ...added], task, { makeParents: true })];
}
