import type { ModuleEntry } from '../entry.js';

export const ACCOUNT_MODULES: readonly ModuleEntry[] = [
  { name: 'ansible.builtin.getent', load: async () => (await import('./getent.js')).getent },
  { name: 'ansible.builtin.group', inspectsAhead: true, load: async () => (await import('./group.js')).group },
  {
    name: 'ansible.builtin.known_hosts',
    inspectsAhead: true,
    load: async () => (await import('./known-hosts.js')).knownHosts,
  },
  { name: 'ansible.builtin.user', inspectsAhead: true, load: async () => (await import('./user/user.js')).user },
  {
    name: 'ansible.posix.authorized_key',
    inspectsAhead: true,
    load: async () => (await import('./authorized-key.js')).authorizedKey,
  },
];
