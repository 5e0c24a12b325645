import { randomInt } from 'node:crypto';
import { UserError } from '../../errors/user-error.js';
import type { HostReader } from '../../host/access.js';
import { succeeded } from '../../host/command-result.js';
import { sh, type Script } from '../../host/script.js';
import { fromJson } from '../../values/json.js';
import { isDict, type Dict, type Fields } from '../../values/value.js';
import { moduleReply } from '../bridge/reply.js';
import { programResult } from '../commands/program-result.js';
import type { CallingTask } from '../module.js';
import { configuredFolder } from '../shell-paths.js';
import { targetText } from '../target-variable.js';

// A job's record is one file, named by its id. It holds a result as JSON, as Ansible's do. Or, since a shell cannot
// write JSON, it holds a line `ended RC START END`, a line of JSON that says how to read the outputs, and the two
// outputs with a line that holds the id between them.

/** How a job's outputs become its result. */
export type Reading =
  | { readonly kind: 'program'; readonly cmd: string | readonly string[]; readonly stripsEnds: boolean }
  | { readonly kind: 'module' };

export interface JobPlace {
  readonly id: string;
  readonly file: string;
}

export interface Job extends JobPlace {
  readonly state: 'unknown' | 'running' | 'ended' | 'killed';
  readonly fields: Fields;
}

export const NO_OUTPUT: Fields = { stdout: '', stderr: '' };
export const RUNNING_RECORD = '{"started": true, "finished": false}';
export const KILLED_RECORD = '{"failed": true, "msg": "Timeout exceeded"}';

export function newJobId(): string {
  return `j${randomInt(1e11, 1e12)}.${randomInt(1e4, 1e5)}`;
}

export function separatorOf(id: string): string {
  return `\n-- stderr of ${id} --\n`;
}

/** Sets `file` to the absolute path of a job's record. */
export function nameRecord(id: string, task: CallingTask): Script {
  const folder = configuredFolder(targetText(task, 'ansible_async_dir') ?? task.settings.asyncDir);
  return sh`file=${folder}/${id}; case $file in /*) ;; *) file=$PWD/$file ;; esac`;
}

/** Prints the path of a new record that holds `content`. Only its user can read it. */
export function createRecord(id: string, content: Script, task: CallingTask): Script {
  return sh`
    ${nameRecord(id, task)}
    (umask 077 && mkdir -p "\${file%/*}" && ${content} >"$file") || exit
    printf %s "$file"`;
}

export async function readJob(id: string, reader: HostReader, task: CallingTask): Promise<Job> {
  const outcome = await reader.query(
    sh`${nameRecord(id, task)}; printf '%s\0' "$file"; [ ! -f "$file" ] || cat "$file"`,
  );
  const [file, record] = cut(succeeded(outcome, `reading the record of job ${id}`).stdout, '\0');
  const place = { id, file: file.toString() };
  if (record.length === 0) return { ...place, state: 'unknown', fields: {} };
  const result = record.subarray(0, 6).toString() === 'ended ' ? endedResult(id, record) : storedResult(place, record);
  const isRunning = result.finished === false || result.finished === 0n;
  const state = isRunning ? 'running' : record.toString() === KILLED_RECORD ? 'killed' : 'ended';
  return { ...place, state, fields: { ...NO_OUTPUT, ...result, ...jobFields(place, !isRunning) } };
}

export function jobFields({ id, file }: JobPlace, finished: boolean): Fields {
  return { ansible_job_id: id, results_file: file, started: true, finished };
}

function endedResult(id: string, record: Buffer): Fields {
  const [head, afterHead] = cut(record, '\n');
  const [how, outputs] = cut(afterHead, '\n');
  const [stdout, stderr] = cut(outputs, separatorOf(id));
  // `date` of BusyBox and of macOS leaves the fraction of a second out, or prints a letter for it.
  const [, rc = 0, start = 0, end = 0] = head.toString().split(' ').map(parseFloat);
  const reading = dictIn(how);
  if (reading.get('kind') === 'module')
    return { stderr: stderr.toString(), ...moduleReply({ code: rc, stdout, stderr }) };
  const ending = { rc, stdout, stderr, startMillis: start * 1000, endMillis: end * 1000 };
  return programResult(reading.get('cmd') ?? null, reading.get('stripsEnds') === true, ending);
}

function storedResult({ file }: JobPlace, record: Buffer): Fields {
  try {
    return Object.fromEntries(dictIn(record));
  } catch (cause) {
    throw new UserError(`${file} is not the record of a job`, { cause });
  }
}

function dictIn(json: Buffer): Dict {
  const value = fromJson(json.toString());
  if (!isDict(value)) throw new UserError('the record of the job is damaged');
  return value;
}

function cut(bytes: Buffer, separator: string): [before: Buffer, after: Buffer] {
  const at = bytes.indexOf(separator);
  return at < 0 ? [bytes, Buffer.alloc(0)] : [bytes.subarray(0, at), bytes.subarray(at + separator.length)];
}
