import { randomInt } from 'node:crypto';
import { posix } from 'node:path';
import type { HostWriter } from '../access.js';
import { lines, quote, sh, type Script } from '../script.js';
import { delivery, sizeOf, type ContentOrParts } from './content.js';
import type { InspectedFile } from './inspect.js';
import { draftName, operand } from './paths.js';
import { NOTHING, record } from './records.js';
import { setAttributes, type AttributeSettings } from './set-attributes.js';
import { readStatus, type FileStatus } from './status.js';
import { MAY_HAVE_CHANGED, removeOnExit, reportedStatus, runSteps, step, UNCHANGED_SO_FAR } from './steps.js';

export interface WriteOptions {
  /** Set on top of what the old file had, which is kept. */
  readonly settings: AttributeSettings;
  /** Steps to take first, such as making the directory. */
  readonly preparation?: readonly Script[] | undefined;
  /** A command that must accept the new file, in whose words `%s` stands for it. */
  readonly validate?: readonly string[] | undefined;
  /** A file on the host whose times the new one takes. */
  readonly timesFrom?: string | undefined;
  readonly backup?: boolean | undefined;
  /** Where no rename is possible, writes into the old file. */
  readonly unsafeWrites?: boolean | undefined;
}

export interface Written {
  readonly status: FileStatus | undefined;
  readonly backupFile: string | undefined;
}

/**
 * Replaces a file in one round trip: writes a draft beside it, gives that its owner and mode, validates it, and
 * renames it. Until the rename the old file is untouched, and the draft is removed however the script ends.
 */
export async function writeFile(
  writer: HostWriter,
  file: InspectedFile,
  content: ContentOrParts,
  options: WriteOptions,
): Promise<Written> {
  const { command, stdin } = delivery(content);
  const { flags, ...settings } = options.settings;
  const records = await runSteps(
    writer,
    [
      ...(options.preparation?.length ? options.preparation : [UNCHANGED_SO_FAR]),
      chooseDraft(file, options),
      writeDraft(file, command, settings),
      inheritAttributes(file, settings),
      ...setAttributes(sh`"$t"`, settings),
      options.timesFrom ? step(sh`touch -r ${operand(options.timesFrom)} "$t"`, 'cannot set the time') : NOTHING,
      checkDraft(file.path, sizeOf(content)),
      options.validate ? validateDraft(file.path, options.validate) : NOTHING,
      options.backup && file.status ? lines([MAY_HAVE_CHANGED, backUp(file.path)]) : NOTHING,
      rename(file, options),
      MAY_HAVE_CHANGED,
      ...setAttributes(sh`"$p"`, { flags }),
    ],
    { stdin, usersCommand: options.validate !== undefined },
  );
  return { status: reportedStatus(records), backupFile: records.fields.get('backup') };
}

/** Copies a file aside under Ansible's name for a backup, and prints that name as the record `backup`. */
export function backUp(path: string): Script {
  // Ansible puts its process id in the name. Ours is the same for a whole run, so it would not tell two backups apart.
  const name = sh`b=${operand(path)}.${randomInt(1000, 4_000_000)}.$(date +%Y-%m-%d@%H:%M:%S)~`;
  const copy = step(sh`cp -pL ${operand(path)} "$b"`, `Could not make backup of '${path}'`);
  return lines([name, copy, record('backup', sh`"$b"`)]);
}

/** Some validators go by the extension. */
function chooseDraft({ path }: InspectedFile, { validate, unsafeWrites }: WriteOptions): Script {
  const extension = (validate && /\.\w{1,16}$/.exec(path)?.[0]) ?? '.tmp';
  const name = draftName(extension);
  const directory = posix.dirname(path);
  const noRoomBeside = unsafeWrites
    ? sh`[ -w "$d" ] || t=$aside`
    : step(sh`[ -w "$d" ]`, `Destination ${directory} not writable`);
  return sh`p=${operand(path)} d=${operand(directory)}; t=$d/${name} aside=\${TMPDIR:-/tmp}/${name}
${step(sh`[ -d "$d" ]`, `Destination directory ${directory} does not exist`)}
${noRoomBeside}
${removeOnExit(sh`"$t" "$aside"`)}`;
}

function writeDraft(file: InspectedFile, command: Script, { mode }: AttributeSettings): Script {
  const write = step(sh`${command} >"$t"`, `cannot write ${file.path}`);
  // A new file without a mode takes what the umask or a default ACL gives it. Any other draft starts closed.
  if (mode === undefined && !replacesFile(file)) return sh`set -C; ${write}; set +C`;
  return sh`umask 077; set -C; ${write}; set +C; umask ${file.umask.toString(8)}`;
}

/** Whether there is an old file whose attributes the new one takes. A symlink has none, nor has one to a device. */
export function replacesFile({ status, isLink }: InspectedFile): boolean {
  return status !== undefined && (!isLink || status.type === 'file');
}

/** Gives a draft the SELinux context that the policy has for its final path, where it has one that can be set. */
export function defaultContext(draft: Script, path: Script): Script {
  return sh`chcon "$(matchpathcon -n ${path})" ${draft} 2>/dev/null`;
}

/** Only coreutils can carry ACLs and extended attributes over. A user who may not keep the owner becomes it. */
function inheritAttributes(file: InspectedFile, { mode }: AttributeSettings): Script {
  const { status, selinux } = file;
  if (!status || !replacesFile(file)) {
    return selinux ? defaultContext(sh`"$t"`, sh`"$p"`) : NOTHING;
  }
  const kept = `--preserve=mode,ownership,xattr${selinux ? ',context' : ''}`;
  // `cp` opens the old file, and on a named pipe that waits for a writer.
  return sh`[ -f "$p" ] && cp --attributes-only ${kept} "$p" "$t" 2>/dev/null || {
chown ${`${status.uid}:${status.gid}`} "$t" 2>/dev/null
${lines(setAttributes(sh`"$t"`, { mode: mode === undefined ? status.mode : undefined }))}
}`;
}

/** A link that drops looks to `cat` like the end of its input. */
function checkDraft(path: string, size: number): Script {
  return sh`${step(readStatus(sh`"$t"`), `cannot inspect the new content of ${path}`)}
${step(sh`[ "\${s%%:*}" = ${size} ]`, `the new content of ${path} did not arrive whole`)}`;
}

/** A validator may hand its argument to a shell, so it gets a copy where the draft's own path is not a plain word. */
function validateDraft(path: string, words: readonly string[]): Script {
  const directory = posix.dirname(path);
  const isPlain = quote(directory) === directory;
  const subject = isPlain ? sh`"$t"` : sh`"$aside"`;
  const command = words.map((word) =>
    word
      .split(/(%[s%])/)
      .reduce((built, part) => sh`${built}${part === '%s' ? subject : part === '%%' ? '%' : part}`, NOTHING),
  );
  return sh`${isPlain ? NOTHING : step(sh`[ "$t" = "$aside" ] || cp -p "$t" "$aside"`, 'cannot copy the file to validate')}
said=$( (exec ${command}) </dev/null; code=$?; echo .; exit $code) || { ${record('rejected', sh`$?`)}; ${record('said', sh`"\${said%.}"`)}; ${step(sh`false`, 'failed to validate')}; }`;
}

function rename({ path, leadsToDirectory }: InspectedFile, { settings, unsafeWrites }: WriteOptions): Script {
  const report = record('status', sh`"$s"`);
  // Given a link to a directory, `mv` would put the draft inside that.
  const unlink = leadsToDirectory ? lines([step(sh`rm -f "$p"`, `cannot replace ${path}`), MAY_HAVE_CHANGED]) : NOTHING;
  if (!unsafeWrites) {
    const failure = `Unable to rename the new file to ${path} (if it is a mount point, set unsafe_writes)`;
    return lines([unlink, step(sh`mv -f "$t" "$p"`, failure), report]);
  }
  return sh`${unlink}
if [ "$t" = "$aside" ] || ! mv -f "$t" "$p" 2>/dev/null; then ${MAY_HAVE_CHANGED}
${step(sh`cat "$t" >"$p"`, `Could not write data to file (${path})`)}
${lines(setAttributes(sh`"$p"`, { ...settings, flags: undefined }))}
${step(readStatus(sh`"$p"`), `cannot inspect ${path}`)}
fi
${report}`;
}
