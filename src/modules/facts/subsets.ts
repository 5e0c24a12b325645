import { ModuleFailure } from '../module.js';
import type { Collector } from './collector.js';
import { dateTime } from './collectors/date-time.js';
import { distribution } from './collectors/distribution.js';
import { hardware } from './collectors/hardware.js';
import { chroot, cmdline, loadavg } from './collectors/kernel.js';
import { facter, local, ohai } from './collectors/local.js';
import { lsb } from './collectors/lsb.js';
import { packageManager, serviceManager, systemd } from './collectors/managers.js';
import { network } from './collectors/network.js';
import { platform } from './collectors/platform.js';
import { python } from './collectors/python.js';
import { resolver } from './collectors/resolver.js';
import { apparmor, capabilities, fips, selinux, sshHostKeys } from './collectors/security.js';
import { fibreChannel, iscsi, nvme } from './collectors/storage-names.js';
import { environment, user } from './collectors/user.js';
import { virtual } from './collectors/virtual.js';

const COLLECTORS: readonly Collector[] = [
  platform,
  distribution,
  lsb,
  python,
  packageManager,
  serviceManager,
  systemd,
  user,
  environment,
  dateTime,
  selinux,
  apparmor,
  capabilities,
  fips,
  sshHostKeys,
  chroot,
  cmdline,
  loadavg,
  virtual,
  hardware,
  network,
  resolver,
  fibreChannel,
  iscsi,
  nvme,
  local,
  facter,
  ohai,
];

/** The collectors that `gather_subset` selects. A subset that is named outright wins over one that is negated. */
export function selectCollectors(subsets: readonly string[]): Collector[] {
  const asked = subsets.length > 0 ? subsets : ['all'];
  const named = asked.filter((subset) => !/^(!|all$|min$)/.test(subset)).map(collectorNamed);
  const implied = COLLECTORS.filter(({ name, minimal }) => {
    if (asked.includes(`!${name}`)) return false;
    return minimal ? !asked.includes('!min') : asked.includes('all') && !asked.includes('!all');
  });
  const selected = new Set([...named, ...implied].flatMap((collector) => [collector, ...(collector.needs ?? [])]));
  return COLLECTORS.filter((collector) => selected.has(collector));
}

function collectorNamed(subset: string): Collector {
  const found = COLLECTORS.find((collector) => namesOf(collector).includes(subset));
  if (found) return found;
  const allowed = ['all', ...COLLECTORS.flatMap(namesOf)].sort().join(', ');
  throw new ModuleFailure(`Bad subset '${subset}' given to gather_subset. Allowed: ${allowed}`);
}

function namesOf({ name, aliases = [] }: Collector): string[] {
  return [name, ...aliases];
}
