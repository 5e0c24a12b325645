import { posix } from 'node:path';
import type { HostReader, HostWriter } from '../../host/access.js';
import type { InspectedFile } from '../../host/files/inspect.js';
import { record } from '../../host/files/records.js';
import { runSteps, step } from '../../host/files/steps.js';
import { missingProgram } from '../../host/command-result.js';
import { sh, type Script } from '../../host/script.js';
import { UTF8 } from '../../values/encoding.js';
import type { Fields } from '../../values/value.js';
import { rule, type Rule } from '../argument-rules.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import { contentDiff, largestDiffed } from '../files/content-diff.js';
import { planRemoval, writeChange } from '../files/plan-content.js';
import { defineEdit } from '../files/edit/in-turn.js';
import { ModuleFailure, NothingChanged, type Change, type Diff, type TaskContext } from '../module.js';
import { jobNames, variableNames, withJob, withoutPreamble, withVariable } from './crontab.js';
import {
  complaintOf,
  lacksProgram,
  nameArgument,
  outputFields,
  queryRecords,
  recordPrograms,
  WITH_SBIN,
} from './programs.js';
import { linesOf, readTextFile, textOf } from './text-file.js';

const ARGUMENTS = {
  name: arg.string(),
  job: arg.string().optional().alias('value'),
  state: arg.oneOf('absent', 'present').default('present'),
  user: nameArgument().optional(),
  cron_file: arg.path().optional(),
  minute: arg.string().default('*'),
  hour: arg.string().default('*'),
  day: arg.string().default('*').alias('dom'),
  month: arg.string().default('*'),
  weekday: arg.string().default('*').alias('dow'),
  special_time: arg.oneOf('annually', 'daily', 'hourly', 'monthly', 'reboot', 'weekly', 'yearly').optional(),
  disabled: arg.boolean().default(false),
  env: arg.boolean().default(false),
  insertafter: arg.string().optional(),
  insertbefore: arg.string().optional(),
  backup: arg.boolean().default(false),
};

type CronArguments = ArgumentsOf<typeof ARGUMENTS>;

const TIME_FIELDS = ['minute', 'hour', 'day', 'month', 'weekday'] as const;

/** Where the tables of users are kept on Debian, Red Hat, SUSE and Alpine. */
const SPOOLS = ['/var/spool/cron/crontabs', '/var/spool/cron', '/var/spool/cron/tabs', '/etc/crontabs'];

function refuse(message: string, applies: (values: Readonly<Record<string, unknown>>) => unknown): Rule {
  return ({ values }) => (applies(values) ? message : undefined);
}

const RULES = [
  rule.exclusive('insertafter', 'insertbefore'),
  refuse(
    'Will not manage /etc/crontab via cron_file, see documentation.',
    ({ cron_file }) => cron_file === '/etc/crontab',
  ),
  refuse(
    'You cannot combine special_time with any of the time or day/date parameters.',
    (values) => values.special_time && TIME_FIELDS.some((field) => values[field] !== '*'),
  ),
  refuse(
    'To use cron_file=... parameter you must specify user=... as well',
    ({ state, cron_file, user }) => state === 'present' && cron_file && !user,
  ),
  refuse(
    "You must specify 'job' to install a new cron job or variable",
    ({ state, job }) => state === 'present' && job === undefined,
  ),
  refuse(
    'Insertafter and insertbefore parameters are valid only with env=yes',
    ({ state, env, insertafter, insertbefore }) => state === 'present' && !env && (insertafter || insertbefore),
  ),
  refuse('Invalid name for environment variable', ({ env, name }) => env && String(name).includes(' ')),
  // A second line would not be found again, so every run would add one more.
  refuse(
    'A cron entry must not contain line breaks',
    (values) =>
      ['name', ...TIME_FIELDS].some((field) => /[\r\n]/.test(String(values[field]))) ||
      /[\r\n]/.test(oneLine(String(values.job))),
  ),
];

interface Table {
  readonly text: string;
  /** `undefined` for a user's own table, which only `crontab` may read and write. */
  readonly file: InspectedFile | undefined;
}

export const cron = defineEdit({
  name: 'ansible.builtin.cron',
  args: ARGUMENTS,
  rules: RULES,

  inspect: ({ cron_file, user }, reader): Promise<Table> =>
    cron_file ? readCronFile(reader, cron_file) : readUserTable(reader, user),

  plan(args, table, task) {
    const old = linesOf(table.text);
    const lines = edit(old, args);
    const cronFile = args.cron_file || undefined;
    const result = { jobs: jobNames(lines), envs: variableNames(lines), cron_file: cronFile };
    const warnings =
      cronFile && !/^[\w-]+$/.test(posix.basename(cronFile))
        ? [
            `Filename portion of cron_file ("${posix.basename(cronFile)}") should consist solely of upper- and lower-case letters, digits, underscores, and hyphens`,
          ]
        : [];
    const managedFiles = table.file ? [table.file.path] : [];
    // cron ignores a last line that has no end, so one that lacks it is a difference.
    if (textOf(lines) === table.text && !(task.reapply && old.length > 0))
      return { result, changes: [], warnings, managedFiles };
    const text = textOf(lines).replace(/(^|\n)[\r\n]*$/, '$1');
    const backup = args.backup ? [backUp(table.text)] : [];
    if (table.file && !args.env && text.trim() === '') {
      return {
        result: { cron_file: cronFile, state: args.state },
        changes: [...backup, ...planRemoval(table.file)],
        warnings,
        managedFiles,
      };
    }
    return { result, changes: [...backup, installation(args, table, text, task)], warnings, managedFiles };
  },
});

function edit(lines: readonly string[], args: CronArguments): readonly string[] {
  const job = args.state === 'present' && args.job !== undefined ? oneLine(args.job) : undefined;
  if (args.env) return withVariable(lines, args.name, job, args);
  const time = args.special_time ? [`@${args.special_time}`] : TIME_FIELDS.map((field) => args[field]);
  const line = [...time, ...(args.cron_file ? [args.user] : []), job].join(' ');
  return withJob(lines, args.name, job === undefined ? undefined : args.disabled ? `#${line}` : line);
}

function oneLine(job: string): string {
  return job.replace(/^[\r\n]+|[\r\n]+$/g, '');
}

/** Some versions let nobody but root use `-u`, even with their own name. */
function crontab(user: string | undefined, operation: '-l' | '-'): Script {
  const plain = sh`crontab ${operation}`;
  return sh`${WITH_SBIN}; ${user ? sh`if [ "$(id -un)" = ${user} ]; then ${plain}; else crontab -u ${user} ${operation}; fi` : plain}`;
}

/** A job in a file would never run on a host without cron. */
async function readCronFile(reader: HostReader, name: string): Promise<Table> {
  const [table, programs] = await Promise.all([
    readTextFile(reader, posix.resolve('/etc/cron.d', name)),
    queryRecords(reader, 'looking for cron', [recordPrograms('crontab')]),
  ]);
  if (!programs.has('crontab')) throw lacksProgram('crontab');
  return table;
}

/**
 * `crontab -l` exits with 1 for a user who has no table yet, and also when it fails. To take a failure for an empty
 * table would replace all of the user's jobs, so it counts as one unless the user may ask and no table is to be seen.
 */
function listing(user: string | undefined): Script {
  return sh`${crontab(user, '-l')}
    code=$?; [ $code = 1 ] || exit $code
    me=$(id -un) || exit; owner=${user ?? sh`$me`}
    [ "$owner" = "$me" ] || [ "$(id -u)" = 0 ] || exit 1
    id -- "$owner" >/dev/null 2>&1 || exit 0
    for spool in ${SPOOLS}; do [ ! -s "$spool/$owner" ] || exit 1; done`;
}

async function readUserTable(reader: HostReader, user: string | undefined): Promise<Table> {
  const outcome = await reader.query(listing(user));
  if (missingProgram(outcome) === 'crontab') throw lacksProgram('crontab');
  if (outcome.code !== 0)
    throw new ModuleFailure(`Unable to read crontab: ${complaintOf(outcome)}`, outputFields(outcome));
  return { text: withoutPreamble(UTF8.decode(outcome.stdout)), file: undefined };
}

function installation({ user }: CronArguments, { file, text: before }: Table, text: string, task: TaskContext): Change {
  if (file) {
    const content = UTF8.encode(text);
    const diff = (): Diff => ({ ...contentDiff(file, content, largestDiffed(task)), beforeHeader: file.givenPath });
    return writeChange(file, content, { diff }, task);
  }
  const name = user ? `crontab for user "${user}"` : 'crontab';
  return {
    summary: `install the ${name}`,
    diff: { before, after: text, beforeHeader: name, afterHeader: name },
    async apply(writer) {
      const outcome = await writer.run(crontab(user, '-'), { stdin: UTF8.encode(text) });
      if (outcome.code !== 0) throw new NothingChanged(complaintOf(outcome), outputFields(outcome));
    },
  };
}

function backUp(text: string): Change {
  const apply = async (writer: HostWriter): Promise<Fields> => {
    const copy = step(
      sh`copy=$(mktemp "\${TMPDIR:-/tmp}/crontabXXXXXXXX") && cat >"$copy"`,
      'cannot back up the crontab',
    );
    const { fields } = await runSteps(writer, [copy, record('copy', sh`"$copy"`)], { stdin: UTF8.encode(text) });
    return { backup_file: fields.get('copy') };
  };
  return { summary: 'back up the crontab', apply };
}
