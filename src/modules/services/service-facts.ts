import { stdoutText, succeeded } from '../../host/command-result.js';
import { sh } from '../../host/script.js';
import { words } from '../facts/text.js';
import { defineModule, ModuleFailure } from '../module.js';
import { WITH_SBIN } from '../system/programs.js';

type Service = Readonly<{ name: string; state: string; source: string; status?: string; runlevels?: string[] }>;

const LIST = ['--no-pager', '--no-legend', '--plain', '--full', '--all', '--type=service'];
const TROUBLES = ['not-found', 'masked', 'failed'];

// Beside chkconfig, `service --status-all` prints whatever each script has to say.
const SCRIPTS = sh`${WITH_SBIN}; [ -d /etc/init.d ] && [ ! -d /run/openrc ] || exit 0
  command -v service >/dev/null && ! command -v chkconfig >/dev/null || exit 0
  service --status-all`;
const OPENRC = sh`${WITH_SBIN}; [ -d /run/openrc ] || exit 0; rc-status --servicelist --nocolor && rc-update show`;
const UNITS = sh`[ -d /run/systemd/system ] || exit 0; systemctl list-units ${LIST}`;
// A unit that is not loaded is not in the first list, so its state is asked for. A template has none.
// `is-active` fails for units that are not active, so its answers are counted instead.
const UNIT_FILES = sh`[ -d /run/systemd/system ] || exit 0; files=$(systemctl list-unit-files ${LIST}) || exit
  printf '%s\n\n' "$files"
  printf '%s\n' "$files" | sed -e 's/ .*//' -e '/@\.service$/d' | tr '\n' '\0' | xargs -0 systemctl is-active -- || :`;

export const serviceFacts = defineModule({
  name: 'ansible.builtin.service_facts',
  args: {},

  async inspect(_, reader) {
    const outcomes = await Promise.all([SCRIPTS, OPENRC, UNITS, UNIT_FILES].map((script) => reader.query(script)));
    const [scripts = '', openrc = '', units = '', unitFiles = ''] = outcomes.map((outcome) =>
      stdoutText(succeeded(outcome, 'listing the services')),
    );
    return [...scriptServices(scripts), ...openrcServices(openrc), ...systemdServices(units, unitFiles)];
  },

  plan(_, services) {
    if (services.length === 0) {
      const msg = 'Failed to find any services. This can be due to privileges or some other configuration issue.';
      return { result: { skipped: true, msg }, changes: [] };
    }
    const byName = Object.fromEntries(services.map((service) => [service.name, service]));
    return { result: { ansible_facts: { services: byName } }, changes: [] };
  },
});

function scriptServices(listing: string): Service[] {
  return Array.from(listing.matchAll(/^\s*\[ ([-+]) \]\s+(.+)$/gm), ([, sign, name = '']) => ({
    name,
    state: sign === '+' ? 'running' : 'stopped',
    source: 'sysv',
  }));
}

function openrcServices(listing: string): Service[] {
  const levels = new Map(
    Array.from(listing.matchAll(/^\s*(\S+) \|(.*)$/gm), ([, name, text = '']) => [name, words(text)]),
  );
  return Array.from(listing.matchAll(/^\s*(\S+)\s+\[\s*(\w+)/gm), ([, name = '', state = '']) => ({
    name,
    runlevels: levels.get(name) ?? [],
    state,
    source: 'openrc',
  }));
}

/** `status` is what is wrong with a unit, or else whether it is enabled, or else whether it is active. */
function systemdServices(units: string, unitFiles: string): Service[] {
  const services = new Map<string, Service>();
  for (const [name = '', load = '', active = '', sub] of rows(units)) {
    const status = [load, active].find((word) => TROUBLES.includes(word)) ?? active;
    services.set(name, { name, state: sub === 'running' ? 'running' : 'stopped', status, source: 'systemd' });
  }
  const [files = '', answers = ''] = unitFiles.split('\n\n');
  const activities = words(answers);
  for (const [name = '', enablement = ''] of rows(files)) {
    const state = name.endsWith('@.service') ? 'unknown' : activities.shift();
    if (state === undefined)
      throw new ModuleFailure(`listing the services failed: systemctl did not tell the state of ${name}`);
    const loaded = services.get(name) ?? { name, state, source: 'systemd' };
    if (!TROUBLES.includes(loaded.status ?? '')) services.set(name, { ...loaded, status: enablement });
  }
  return [...services.values()];
}

function rows(listing: string): string[][] {
  return listing
    .split('\n')
    .map((line) => words(line.replace(/^\s*[●*] /, '')))
    .filter(([name]) => name?.endsWith('.service'));
}
