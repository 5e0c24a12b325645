import type { ModuleEntry } from '../entry.js';

export const COMMAND_MODULES: readonly ModuleEntry[] = [
  { name: 'ansible.builtin.command', takesCommandLine: true, load: async () => (await import('./command.js')).command },
  { name: 'ansible.builtin.shell', takesCommandLine: true, load: async () => (await import('./shell.js')).shell },
];
