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

const CLOCK_FORMAT = '%Y-%m-%d %H:%M:%S';

/** The time is in the host's zone, so the host is asked which moment it is. */
async function wantedTime(text: string, format: string, reader: HostReader): Promise<WantedTime> {
  if (text === 'preserve') return undefined;
  if (text === 'now') return text;
  const clock = strftime(CLOCK_FORMAT, strptime(text, format), () => '');
  // The second form is BSD's.
  const result = await reader.query(sh`date -d ${clock} +%s || date -j -f ${CLOCK_FORMAT} ${clock} +%s 2>/dev/null`);
  return Number(stdoutText(succeeded(result, `reading the time ${text}`)));
}

export function timesDiffer(status: FileStatus | undefined, { accessed, modified }: WantedTimes): boolean {
  return differs(accessed, status?.accessed) || differs(modified, status?.modified);
}

function differs(wanted: WantedTime, current: number | undefined): boolean {
  return wanted !== undefined && wanted !== current;
}

/** A moment in UTC as POSIX has it for `touch -t`. BSD's takes no `-d @seconds`. */
function touchStamp(seconds: number): string {
  const digits = new Date(seconds * 1000).toISOString().replace(/\D/g, '');
  return `${digits.slice(0, 12)}.${digits.slice(12, 14)}`;
}

/** Sets the times of a file, or of one that earlier steps have just made. */
export function timeWork(paths: Script, status: FileStatus | undefined, times: WantedTimes): Work {
  if (!timesDiffer(status, times)) return { steps: [] };
  const { accessed, modified } = times;
  const touch = (which: readonly string[], time: WantedTime): Script[] => {
    if (time === undefined) return [];
    const moment = time === 'now' ? [] : ['-t', touchStamp(time)];
    return [step(sh`TZ=UTC0 touch -c ${which} ${moment} ${paths}`, 'Error while updating modification or access time')];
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
