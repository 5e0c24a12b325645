import { sh } from '../../../host/script.js';
import { ModuleFailure } from '../../module.js';
import type { Collector } from '../collector.js';

const FORMAT = '+%Y %m %d %H %M %S %A %w %W %s %N %z %Z';

// Summer is in July or in January, depending on the hemisphere.
// BSD's date cannot be asked about another day in this way, and the present zone then stands for summer's.
const CLOCK = sh`now=$(date ${FORMAT}) && printf '%s\n' "$now" &&
  case $now in *UTC) ;; *) for month in 01 07; do date -d "\${now%% *}-$month-15 12:00" '+%z %Z' || :; done; esac`;

export const dateTime: Collector = {
  name: 'date_time',
  minimal: true,
  probe: () => ({ scripts: { clock: CLOCK } }),

  facts(seen) {
    const [now = [], ...seasons] = seen
      .output('clock')
      .split('\n')
      .map((line) => line.split(' '));
    const [year, month, day, hour, minute, second, weekday, weekdayNumber, week, epoch, nanos = '', offset, zone] = now;
    if (!/^\d+$/.test(epoch ?? '')) throw new ModuleFailure(`gathering facts failed: date printed "${now.join(' ')}"`);
    // BusyBox's date has no %N.
    const micros = /^\d{9}$/.test(nanos) ? nanos.slice(0, 6) : '000000';
    const utc = new Date(Number(epoch) * 1000).toISOString().slice(0, 19);
    const basic = `${year}${month}${day}T${hour}${minute}${second}`;
    const [summer] = seasons.toSorted(([one], [other]) => Number(other) - Number(one));
    return {
      date_time: {
        year,
        month,
        weekday,
        weekday_number: weekdayNumber,
        weeknumber: week,
        day,
        hour,
        minute,
        second,
        epoch,
        epoch_int: epoch,
        date: `${year}-${month}-${day}`,
        time: `${hour}:${minute}:${second}`,
        iso8601_micro: `${utc}.${micros}Z`,
        iso8601: `${utc}Z`,
        iso8601_basic: basic + micros,
        iso8601_basic_short: basic,
        tz: zone,
        tz_dst: summer?.[1] ?? zone,
        tz_offset: offset,
      },
    };
  },
};
