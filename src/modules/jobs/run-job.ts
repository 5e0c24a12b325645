import type { HostWriter } from '../../host/access.js';
import { UnreachableError } from '../../host/errors.js';
import { sh } from '../../host/script.js';
import type { Fields } from '../../values/value.js';
import { Backoff } from '../backoff.js';
import type { CallingTask } from '../module.js';
import { launchJob, type JobLimits, type JobRequest } from './launch.js';
import { jobFields, readJob, type Job, type JobPlace } from './record.js';
import { outOfTime } from './time-limit.js';

// The host ends a job on time. This allows for the record to be written.
const GRACE_MS = 5000;

/** Starts a job for a task with `async`, and with `poll` waits for its result. */
export async function runJob(request: JobRequest, writer: HostWriter, task: CallingTask): Promise<Fields> {
  const limits = task.async;
  if (limits === undefined) throw new Error('only a task with async starts a job');
  const place = await launchJob(request, limits, writer, task);
  if (limits.pollSeconds <= 0) return { changed: true, ...jobFields(place, false) };

  const job = await awaitJob(place, limits, writer, task);
  const fields = resultOf(job, limits);
  task.say(`ASYNC ${fields.failed === true ? 'FAILED' : 'OK'} on ${task.hostName}: jid=${place.id}`);
  if (job.state !== 'running') await writer.run(sh`rm -f ${place.file}`, { leavesNothing: true });
  return fields;
}

async function awaitJob(place: JobPlace, limits: JobLimits, writer: HostWriter, task: CallingTask): Promise<Job> {
  const interval = limits.pollSeconds * 1000;
  const deadline = performance.now() + limits.seconds * 1000 + GRACE_MS;
  const backoff = new Backoff(interval, task.signal);
  let nextNotice = performance.now() + interval;
  for (;;) {
    await backoff.pause(deadline);
    const isLast = performance.now() >= deadline;
    const job = await readJob(place.id, writer, task).catch((error: unknown) => {
      // A job may well restart the network or sshd: that is a common reason to make it one.
      if (isLast || !(error instanceof UnreachableError)) throw error;
    });
    if (job && (isLast || job.state !== 'running')) return job;
    if (performance.now() < nextNotice) continue;
    task.say(`ASYNC POLL on ${task.hostName}: jid=${place.id} started=True finished=False`);
    nextNotice += interval;
  }
}

function resultOf(job: Job, limits: JobLimits): Fields {
  if (job.state === 'ended') return job.fields;
  if (job.state === 'unknown') return { ...jobFields(job, true), failed: true, msg: 'could not find job' };
  return { changed: false, failed: true, msg: outOfTime(limits.seconds), async_result: jobFields(job, false) };
}
