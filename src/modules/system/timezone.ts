import type { HostReader, HostWriter } from '../../host/access.js';
import { makeLink } from '../../host/files/make.js';
import { NOTHING, record } from '../../host/files/records.js';
import { runSteps } from '../../host/files/steps.js';
import { sh } from '../../host/script.js';
import { dict, type Fields } from '../../values/value.js';
import { rule } from '../argument-rules.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import { defineModule, ModuleFailure, type Change, type TaskContext } from '../module.js';
import { nameArgument, queryRecords, recordAnswer, recordIf, runProgram } from './programs.js';
import { linesOf, readTextFile, withAssignment, writeLines } from './text-file.js';

const ARGUMENTS = {
  name: nameArgument().optional(),
  hwclock: arg.oneOf('local', 'UTC').optional().alias('rtc'),
};

type TimezoneArguments = ArgumentsOf<typeof ARGUMENTS>;

interface Clock {
  readonly hasSystemd: boolean;
  readonly name: string;
  readonly hwclock: 'local' | 'UTC';
}

const ZONES = '/usr/share/zoneinfo';

export const timezone = defineModule({
  name: 'community.general.timezone',
  args: ARGUMENTS,
  rules: [rule.atLeastOne('hwclock', 'name')],
  inspect: inspectClock,

  plan({ name, hwclock }, clock, task) {
    const changes: Change[] = [];
    if (name && (name !== clock.name || task.reapply)) {
      changes.push({
        summary: `set the time zone to ${name}`,
        diff: { before: dict({ name: clock.name }), after: dict({ name }) },
        apply: (writer) =>
          clock.hasSystemd ? execute(writer, ['timedatectl', 'set-timezone', name]) : linkZone(writer, name, task),
      });
    }
    if (hwclock && (hwclock !== clock.hwclock || task.reapply)) {
      const isLocal = hwclock === 'local';
      const words = clock.hasSystemd
        ? ['timedatectl', 'set-local-rtc', isLocal ? 'yes' : 'no']
        : ['hwclock', '--systohc', isLocal ? '--localtime' : '--utc'];
      changes.push({
        summary: `keep the hardware clock in ${hwclock} time`,
        diff: { before: dict({ hwclock: clock.hwclock }), after: dict({ hwclock }) },
        apply: (writer) => execute(writer, words),
      });
    }
    return { result: {}, changes };
  },
});

async function inspectClock({ name }: TimezoneArguments, reader: HostReader): Promise<Clock> {
  const zone = `${ZONES}/${name}`;
  const found = await queryRecords(reader, 'reading the time zone', [
    name ? recordIf('known', sh`[ -f ${zone} ]`) : NOTHING,
    sh`if status=$(timedatectl status 2>/dev/null); then ${record('status', sh`"$status"`)}; exit; fi`,
    recordAnswer('named', sh`[ ! -e /etc/timezone ] || cat /etc/timezone`),
    recordAnswer('link', sh`[ ! -h /etc/localtime ] || readlink -n /etc/localtime`),
    name ? recordIf('same', sh`cmp -s /etc/localtime ${zone}`) : NOTHING,
    recordAnswer('adjtime', sh`[ ! -e /etc/adjtime ] || cat /etc/adjtime`),
  ]);
  if (name && (!found.has('known') || /(^|\/)\.\.\//.test(name)))
    throw new ModuleFailure(`Error message:\ngiven timezone "${name}" is not available`);
  const status = found.get('status');
  if (status !== undefined) {
    return {
      hasSystemd: true,
      name: /Time ?zone: (\S+)/.exec(status)?.[1] ?? 'n/a',
      hwclock: /RTC in local TZ: yes/.test(status) ? 'local' : 'UTC',
    };
  }
  const named = found.get('named')?.trim();
  const inForce = found.has('same') ? name : found.get('link')?.split('zoneinfo/')[1];
  return {
    hasSystemd: false,
    name: (named && named !== name ? named : inForce) ?? 'n/a',
    hwclock: linesOf(found.get('adjtime') ?? '')[2] === 'LOCAL' ? 'local' : 'UTC',
  };
}

async function execute(writer: HostWriter, words: readonly string[]): Promise<Fields> {
  await runProgram(writer, { words });
  return { msg: `executed \`${words.join(' ')}\`` };
}

/** The link decides. Debian and older Red Hat systems repeat the name in a file. */
async function linkZone(writer: HostWriter, name: string, task: TaskContext): Promise<Fields> {
  const [debian, redHat] = await Promise.all([
    readTextFile(writer, '/etc/timezone'),
    readTextFile(writer, '/etc/sysconfig/clock'),
  ]);
  await runSteps(writer, [
    makeLink({ kind: 'symbolic', source: `${ZONES}/${name}`, path: '/etc/localtime', replaces: true }),
  ]);
  if (debian.file.status) await writeLines(debian, [name], task).apply(writer);
  if (redHat.file.status) {
    const key = /^TIMEZONE=/m.test(redHat.text) ? 'TIMEZONE' : 'ZONE';
    await writeLines(redHat, withAssignment(redHat.lines, key, `${key}="${name}"`), task).apply(writer);
  }
  return { msg: `linked /etc/localtime to ${ZONES}/${name}` };
}
