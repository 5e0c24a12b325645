import type { HostReader } from '../../../host/access.js';
import type { FileStatus } from '../../../host/files/status.js';
import { step } from '../../../host/files/steps.js';
import { stdoutText, succeeded } from '../../../host/command-result.js';
import { sh, type Script } from '../../../host/script.js';
import { strftime } from '../../../values/dates/strftime.js';
import { strptime } from '../../../values/dates/strptime.js';
import type { FileArguments } from './arguments.js';
import type { Work } from './work.js';

/** Seconds since 1970, the moment of the change, or `undefined` to leave the time alone. */
type WantedTime = number | 'now' | undefined;

export interface WantedTimes {
  readonly accessed: WantedTime;
  readonly modified: WantedTime;
}

export async function wantedTimes(args: FileArguments, reader: HostReader): Promise<WantedTimes> {
  const usual = args.state === 'touch' ? 'now' : 'preserve';
  const [accessed, modified] = await Promise.all([
    wantedTime(args.access_time ?? usual, args.access_time_format, reader),
    wantedTime(args.modification_time ?? usual, args.modification_time_format, reader),
  ]);
  return { accessed, modified };
}

/** The time is in the host's zone, so the host is asked which moment it is. */
async function wantedTime(text: string, format: string, reader: HostReader): Promise<WantedTime> {
  if (text === 'preserve') return undefined;
  if (text === 'now') return text;
  const clock = strftime('%Y-%m-%d %H:%M:%S', strptime(text, format), () => '');
  const outcome = await reader.query(['date', '-d', clock, '+%s']);
  succeeded(outcome, `reading the time ${text}`);
  return Number(stdoutText(outcome));
}

export function timesDiffer(status: FileStatus | undefined, { accessed, modified }: WantedTimes): boolean {
  return differs(accessed, status?.accessed) || differs(modified, status?.modified);
}

function differs(wanted: WantedTime, current: number | undefined): boolean {
  return wanted !== undefined && wanted !== current;
}

/** Sets the times of a file, or of one that earlier steps have just made. */
export function timeWork(paths: Script, status: FileStatus | undefined, times: WantedTimes): Work {
  if (!timesDiffer(status, times)) return { steps: [] };
  const { accessed, modified } = times;
  const touch = (which: readonly string[], time: WantedTime): Script[] => {
    if (time === undefined) return [];
    const moment = time === 'now' ? [] : ['-d', `@${time}`];
    return [step(sh`touch -c ${which} ${moment} ${paths}`, 'Error while updating modification or access time')];
  };
  const now = Date.now() / 1000;
  const shown = (time: WantedTime, current: number | undefined): [number, number] | [] =>
    time === undefined || time === current ? [] : [current ?? now, time === 'now' ? now : time];
  const [atime, mtime] = [shown(accessed, status?.accessed), shown(modified, status?.modified)];
  return {
    steps: accessed === modified ? touch([], accessed) : [...touch(['-a'], accessed), ...touch(['-m'], modified)],
    before: { atime: atime[0], mtime: mtime[0] },
    after: { atime: atime[1], mtime: mtime[1] },
  };
}
