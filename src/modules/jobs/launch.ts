import type { HostWriter } from '../../host/access.js';
import { SHELL_TOKEN } from '../../host/liveness.js';
import { succeeded } from '../../host/command-result.js';
import type { Payload } from '../../host/payload/payload.js';
import { scriptOf, sh, type Command, type Script } from '../../host/script.js';
import type { CallingTask } from '../module.js';
import { createRecord, KILLED_RECORD, newJobId, RUNNING_RECORD, separatorOf } from './record.js';
import type { JobPlace, Reading } from './record.js';

export interface JobRequest {
  readonly command: Command;
  /** Text without NUL. It stays in memory. */
  readonly stdin: string;
  readonly cwd?: string | undefined;
  /** It may be gone from the host before the job ends, so the job finds a copy in `$conn3x_files`. */
  readonly payload?: Payload | undefined;
  readonly reading: Reading;
}

export type JobLimits = NonNullable<CallingTask['async']>;

/** Starts a job in a session of its own, where it outlives the connection and the run. */
export async function launchJob(
  request: JobRequest,
  limits: JobLimits,
  writer: HostWriter,
  task: CallingTask,
): Promise<JobPlace> {
  const id = newJobId();
  // A job that is waited for counts as work of this run for as long as it lives.
  const name = limits.pollSeconds > 0 ? sh`conn3x-${SHELL_TOKEN}` : sh`conn3x-job`;
  const start = sh`/bin/sh -c 'eval "$conn3x_job"' ${name} "$file"`;
  const result = await writer.run(
    sh`
      input=$(cat; echo .)
      ${createRecord(id, sh`printf %s ${RUNNING_RECORD}`, task)}
      (umask 077 && : >"$file.out" && : >"$file.err") || exit
      ${request.payload === undefined ? sh`` : sh`cp -Rp "$conn3x_files" "$file.files" || exit`}
      exec >/dev/null 2>&1
      conn3x_job=${supervisor(id, request, limits.seconds).text}
      export conn3x_job
      printf %s "\${input%.}" | if command -v setsid; then exec setsid ${start}; else set -m; exec 3<&0; ${start} <&3 3<&- & fi &`,
    { stdin: request.stdin, payload: request.payload, usersCommand: true, unheard: true },
  );
  return { id, file: succeeded(result, 'starting the job').stdout.toString() };
}

/** Runs the command and writes the record. When time is up it kills its whole process group, itself included. */
function supervisor(id: string, { command, cwd, reading }: JobRequest, seconds: number): Script {
  return sh`
    unset conn3x_job
    conn3x_record=$1 conn3x_files=$1.files
    conclude() {
      (umask 077 && cat >"$conn3x_record.new") && mv -f "$conn3x_record.new" "$conn3x_record"
      rm -rf "$conn3x_record.out" "$conn3x_record.err" "$conn3x_files"
    }
    (
      trap 'kill $!; exit' TERM
      sleep ${seconds} &
      wait $! || exit
      trap '' TERM
      printf %s ${KILLED_RECORD} | conclude
      kill -KILL -$$
    ) </dev/null &
    conn3x_watch=$! conn3x_start=$(date +%s.%N)
    (
      ${cwd === undefined ? sh`` : sh`cd -P ${cwd.startsWith('/') ? cwd : `./${cwd}`} || exit`}
      ${scriptOf(command)}
    ) >"$conn3x_record.out" 2>"$conn3x_record.err"
    conn3x_code=$?
    kill $conn3x_watch
    wait $conn3x_watch
    {
      printf 'ended %s %s %s\n%s\n' $conn3x_code $conn3x_start "$(date +%s.%N)" ${JSON.stringify(reading)}
      cat "$conn3x_record.out"
      printf %s ${separatorOf(id)}
      cat "$conn3x_record.err"
    } | conclude`;
}
