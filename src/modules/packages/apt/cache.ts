import { setTimeout as sleep } from 'node:timers/promises';
import type { HostReader, HostWriter } from '../../../host/access.js';
import { stdoutText, succeeded } from '../../../host/command-result.js';
import { sh } from '../../../host/script.js';
import { NothingChanged } from '../../module.js';
import type { UpdateArguments } from './arguments.js';
import { printedBy, runApt, type AptRun } from './run-apt.js';

const UPDATE = ['apt-get', 'update', '-q'];

// apt-get only warns of a server that it cannot reach, and exits with 0.
const FETCH_FAILED = /^W: (Failed to fetch|Some index files failed)/m;

/** When the lists of packages were last updated, in seconds since 1970, or 0 if they never were. */
export async function readCacheTime(reader: HostReader): Promise<number> {
  const outcome = await reader.query(sh`stamp=/var/lib/apt/periodic/update-success-stamp
    [ -e $stamp ] || stamp=/var/lib/apt/lists
    [ ! -e $stamp ] || exec stat -c %Y $stamp`);
  return Number(stdoutText(succeeded(outcome, "reading the age of apt's cache")));
}

export async function readHostTime(reader: HostReader): Promise<number> {
  return Number(stdoutText(succeeded(await reader.query(['date', '+%s']), "reading the host's clock")));
}

/** Updates the lists of packages, and tries again after ever longer pauses if that fails. */
export async function updateCache(writer: HostWriter, args: UpdateArguments, run: AptRun): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    const outcome = await runApt(writer, UPDATE, run);
    const complaint = outcome.stderr.toString().trim();
    if (outcome.code === 0 && !FETCH_FAILED.test(complaint)) return;
    if (outcome.code === 127 || /^E: Could not open lock file/m.test(complaint)) printedBy(UPDATE, outcome);
    if (attempt >= args.update_cache_retries) {
      throw new NothingChanged(`Failed to update apt cache after ${attempt} retries: ${complaint}`);
    }
    // The random part keeps a fleet from coming back to its mirror all at once.
    const seconds = Math.min(2 ** (attempt - 1), args.update_cache_retry_max_delay) + Math.random();
    await sleep(seconds * 1000, undefined, { signal: run.signal });
  }
}
