import { posix } from 'node:path';
import type { HostReader, HostWriter } from '../../host/access.js';
import { inspectFile, type InspectedFile } from '../../host/files/inspect.js';
import { SELINUX_IS_ON } from '../../host/files/inspection-script.js';
import { operand } from '../../host/files/paths.js';
import { NOTHING, parseRecords, record, recordContent } from '../../host/files/records.js';
import type { FileStatus } from '../../host/files/status.js';
import { reportedStatus, reportStatus, runSteps, step } from '../../host/files/steps.js';
import { writeFile } from '../../host/files/write.js';
import { succeeded } from '../../host/command-result.js';
import { sh, type Script } from '../../host/script.js';
import { UTF8 } from '../../values/encoding.js';
import type { Fields } from '../../values/value.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import { pathFields } from '../files/path-fields.js';
import { defineEdit } from '../files/edit/in-turn.js';
import { ModuleFailure, type Change } from '../module.js';
import { nameArgument } from '../system/programs.js';
import { editKeys, parseWantedKeys } from './authorized-key-lines.js';
import { lookUp, parseUser, type UserEntry } from './database.js';

const ARGUMENTS = {
  user: nameArgument(),
  key: arg.string(),
  path: arg.path().optional(),
  state: arg.oneOf('absent', 'present').default('present'),
  key_options: arg.string().optional(),
  comment: arg.string().optional(),
  exclusive: arg.boolean().default(false),
  manage_dir: arg.boolean().default(true),
  follow: arg.boolean().default(false),
  validate_certs: arg.boolean().default(true),
};

type KeyArguments = ArgumentsOf<typeof ARGUMENTS>;

interface KeyFile {
  readonly owner: UserEntry | undefined;
  readonly text: string | undefined;
  /** Only where the task names the path. */
  readonly status: FileStatus | undefined;
}

const DEFAULT_FILE = '.ssh/authorized_keys';

/** Behind a directory that may not be entered, `$file` only seems to be missing, and a revoked key would stay. */
const REQUIRE_OPEN_WAY = sh`directory=$file
while [ ! -e "$directory" ]; do case $directory in ?*/*) directory=\${directory%/*} ;; *) exit 0 ;; esac; done
[ ! -d "$directory" ] || [ -x "$directory" ] || { printf 'no permission to enter %s' "$directory" >&2; exit 1; }`;

export const authorizedKey = defineEdit({
  name: 'ansible.posix.authorized_key',
  args: ARGUMENTS,
  rules: [
    // What followed a line break would be another key.
    ({ values }) =>
      /[\r\n]./.test(`${values.key_options}`) || /[\r\n]./.test(`${values.comment}`)
        ? 'key_options and comment must be one line each'
        : undefined,
  ],

  async inspect(args, reader) {
    const [file, keys] = await Promise.all([readKeyFile(args, reader), wantedText(args, reader)]);
    return { ...file, keys };
  },

  plan(args, { owner, text, status, keys }, task) {
    if (!owner && !task.checkMode) {
      throw new ModuleFailure(`Failed to lookup user ${args.user}: "getpwnam(): name not found: '${args.user}'"`);
    }
    const keyfile = args.path ?? (owner && posix.join(owner.home, DEFAULT_FILE));
    if (keyfile === undefined)
      throw new ModuleFailure('Either user must exist or you must provide full path to key file in check mode');
    const edit = { ...args, keys: parseWantedKeys(keys, args.key_options, args.comment?.trimEnd()) };
    const edited = editKeys(text ?? '', edit) ?? (task.reapply ? text : undefined);
    const echoed = Object.fromEntries(Object.entries(args).map(([name, value]) => [name, value ?? null]));
    const write = (after: string): Change => ({
      summary: `write ${keyfile}`,
      diff: { before: text ?? '', after, beforeHeader: keyfile, afterHeader: keyfile },
      apply: async (writer) => owner && writeKeyFile(writer, args, owner, keyfile, after),
    });
    return {
      result: { ...echoed, keyfile, ...pathFields(status) },
      changes: edited === undefined ? [] : [write(edited)],
      managedFiles: [keyfile],
    };
  },
});

async function readKeyFile({ user, path }: KeyArguments, reader: HostReader): Promise<KeyFile> {
  const outcome = await reader.query(sh`entry=$(${lookUp('passwd', user)}) || exit; home=\${entry%:*}
file=${path === undefined ? sh`\${home##*:}/${DEFAULT_FILE}` : operand(path)}
${record('entry', sh`"$entry"`)}
${path === undefined ? NOTHING : reportStatus(path)}
if [ -f "$file" ]; then ${recordContent(sh`cat "$file"`)}; else ${REQUIRE_OPEN_WAY}; fi`);
  const records = parseRecords(succeeded(outcome, `reading the keys of ${user}`).stdout);
  return {
    owner: parseUser(records.fields.get('entry')),
    text: records.content && UTF8.decode(records.content),
    status: reportedStatus(records),
  };
}

async function wantedText({ key, validate_certs }: KeyArguments, reader: HostReader): Promise<string> {
  if (!/^(https?|file):\/\//.test(key)) return key;
  const { downloadBytes } = await import('../network/download.js');
  return (await downloadBytes(reader, key.trim(), { validateCerts: validate_certs })).toString();
}

async function writeKeyFile(
  writer: HostWriter,
  args: KeyArguments,
  owner: UserEntry,
  keyfile: string,
  text: string,
): Promise<Fields> {
  await runSteps(writer, directorySteps(posix.dirname(keyfile), owner, args));
  const found = await inspectFile(writer, keyfile, { follow: true });
  const file = found.isLink && !args.follow ? inPlaceOfLink(found, owner) : found;
  const settings = { owner: String(owner.uid), group: String(owner.gid), mode: 0o600 };
  const { status } = await writeFile(writer, file, UTF8.encode(text), { settings });
  return args.path === undefined ? {} : pathFields(status);
}

/** The user may have laid a link to a directory of somebody else's, which must not become theirs. */
function directorySteps(
  directory: string,
  { name, uid, gid }: UserEntry,
  { manage_dir, follow }: KeyArguments,
): Script[] {
  const path = operand(directory);
  if (!manage_dir) return [step(sh`mkdir -p ${path}`, `Failed to create directory ${directory}`)];
  const isOwn = sh`[ ! -L ${path} ] || [ "$(stat -Lc %u ${path})" = ${uid} ]`;
  return [
    follow
      ? NOTHING
      : step(isOwn, `${directory} is a link to a directory that is not ${name}'s; set follow to write there`),
    step(sh`[ -d ${path} ] || mkdir -m 700 ${path}`, `Failed to create directory ${directory}`),
    step(sh`chown ${`${uid}:${gid}`} ${path} && chmod 00700 ${path}`, `cannot give ${directory} to ${name}`),
    sh`if ${SELINUX_IS_ON}; then restorecon ${path} 2>/dev/null || :; fi`,
  ];
}

/** The new file takes over the lines of what the link led to, so that must be something that the user may read. */
function inPlaceOfLink(found: InspectedFile, { name, uid }: UserEntry): InspectedFile {
  const { status, givenPath } = found;
  if (status && status.uid !== uid && (status.mode & 0o004) === 0) {
    throw new ModuleFailure(`${givenPath} is a link to a file that ${name} may not read; set follow to write there`);
  }
  return { ...found, path: givenPath, status: undefined };
}
