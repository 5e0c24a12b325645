import type { ModuleEntry } from '../entry.js';

export const FACT_MODULES: readonly ModuleEntry[] = [
  { name: 'ansible.builtin.setup', inspectsAhead: true, load: async () => (await import('./setup.js')).setup },
  {
    name: 'ansible.builtin.gather_facts',
    inspectsAhead: true,
    load: async () => (await import('./setup.js')).gatherFacts,
  },
];
