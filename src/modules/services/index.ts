import type { ModuleEntry } from '../entry.js';

export const SERVICE_MODULES: readonly ModuleEntry[] = [
  { name: 'ansible.builtin.service', inspectsAhead: true, load: async () => (await import('./service.js')).service },
  { name: 'ansible.builtin.service_facts', load: async () => (await import('./service-facts.js')).serviceFacts },
  {
    name: 'ansible.builtin.systemd_service',
    inspectsAhead: true,
    aliases: ['ansible.builtin.systemd'],
    load: async () => (await import('./systemd/systemd.js')).systemd,
  },
  { name: 'ansible.builtin.sysvinit', load: async () => (await import('./init/sysvinit.js')).sysvinit },
];
