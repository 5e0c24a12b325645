import type { ModuleEntry } from '../entry.js';

export const SYSTEM_MODULES: readonly ModuleEntry[] = [
  { name: 'ansible.builtin.cron', inspectsAhead: true, load: async () => (await import('./cron.js')).cron },
  { name: 'ansible.builtin.hostname', load: async () => (await import('./hostname.js')).hostname },
  { name: 'ansible.builtin.reboot', reboots: true, load: async () => (await import('./reboot.js')).reboot },
  {
    name: 'ansible.builtin.wait_for_connection',
    load: async () => (await import('./wait-for-connection.js')).waitForConnection,
  },
  { name: 'ansible.posix.mount', load: async () => (await import('./mount/mount.js')).mount },
  { name: 'ansible.posix.sysctl', inspectsAhead: true, load: async () => (await import('./sysctl.js')).sysctl },
  { name: 'community.general.alternatives', load: async () => (await import('./alternatives.js')).alternatives },
  { name: 'community.general.locale_gen', load: async () => (await import('./locale-gen.js')).localeGen },
  { name: 'community.general.modprobe', load: async () => (await import('./modprobe.js')).modprobe },
  { name: 'community.general.timezone', load: async () => (await import('./timezone.js')).timezone },
];
