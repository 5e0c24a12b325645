import type { ModuleEntry } from '../entry.js';

export const CONTROL_MODULES: readonly ModuleEntry[] = [
  {
    name: 'ansible.builtin.add_host',
    needsNoHost: true,
    runsOnce: true,
    load: async () => (await import('./add-host.js')).addHost,
  },
  { name: 'ansible.builtin.assert', needsNoHost: true, load: async () => (await import('./assert.js')).assert },
  { name: 'ansible.builtin.debug', needsNoHost: true, load: async () => (await import('./debug.js')).debug },
  { name: 'ansible.builtin.fail', needsNoHost: true, load: async () => (await import('./fail.js')).fail },
  { name: 'ansible.builtin.group_by', needsNoHost: true, load: async () => (await import('./group-by.js')).groupBy },
  {
    name: 'ansible.builtin.include_vars',
    needsNoHost: true,
    load: async () => (await import('./include-vars.js')).includeVars,
  },
  {
    name: 'ansible.builtin.pause',
    needsNoHost: true,
    runsOnce: true,
    load: async () => (await import('./pause.js')).pause,
  },
  { name: 'ansible.builtin.ping', load: async () => (await import('./ping.js')).ping },
  { name: 'ansible.builtin.set_fact', needsNoHost: true, load: async () => (await import('./set-fact.js')).setFact },
  { name: 'ansible.builtin.set_stats', needsNoHost: true, load: async () => (await import('./set-stats.js')).setStats },
  {
    name: 'ansible.builtin.validate_argument_spec',
    needsNoHost: true,
    load: async () => (await import('./validate-argument-spec.js')).validateArgumentSpec,
  },
];
