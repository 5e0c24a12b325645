import type { ModuleEntry } from '../entry.js';

export const NETWORK_MODULES: readonly ModuleEntry[] = [
  { name: 'ansible.builtin.get_url', load: async () => (await import('./get-url.js')).getUrl },
  { name: 'ansible.builtin.git', load: async () => (await import('./git/git.js')).git },
  { name: 'ansible.builtin.uri', load: async () => (await import('./uri/uri.js')).uri },
  {
    name: 'ansible.posix.synchronize',
    changesFromController: true,
    load: async () => (await import('./synchronize/synchronize.js')).synchronize,
  },
];
