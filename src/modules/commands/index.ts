import type { ModuleEntry } from '../entry.js';

export const COMMAND_MODULES: readonly ModuleEntry[] = [
  { name: 'ansible.builtin.async_status', load: async () => (await import('./async-status.js')).asyncStatus },
  {
    name: 'ansible.builtin.command',
    inspectsAhead: true,
    takesCommandLine: true,
    load: async () => (await import('./command.js')).command,
  },
  { name: 'ansible.builtin.raw', takesCommandLine: true, load: async () => (await import('./raw.js')).raw },
  { name: 'ansible.builtin.script', takesCommandLine: true, load: async () => (await import('./script.js')).script },
  {
    name: 'ansible.builtin.shell',
    inspectsAhead: true,
    takesCommandLine: true,
    load: async () => (await import('./shell.js')).shell,
  },
  { name: 'ansible.builtin.wait_for', load: async () => (await import('./wait-for.js')).waitFor },
];
