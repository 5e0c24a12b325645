import type { ModuleEntry } from '../entry.js';

export const PACKAGE_MODULES: readonly ModuleEntry[] = [
  { name: 'ansible.builtin.apt', inspectsAhead: true, load: async () => (await import('./apt/apt.js')).apt },
  { name: 'ansible.builtin.apt_key', load: async () => (await import('./sources/apt-key.js')).aptKey },
  {
    name: 'ansible.builtin.apt_repository',
    load: async () => (await import('./sources/apt-repository.js')).aptRepository,
  },
  {
    name: 'ansible.builtin.deb822_repository',
    load: async () => (await import('./sources/deb822-repository.js')).deb822Repository,
  },
  { name: 'ansible.builtin.debconf', load: async () => (await import('./debconf.js')).debconf },
  { name: 'ansible.builtin.dpkg_selections', load: async () => (await import('./dpkg-selections.js')).dpkgSelections },
  { name: 'ansible.builtin.package', inspectsAhead: true, load: async () => (await import('./package.js')).anyPackage },
  { name: 'ansible.builtin.package_facts', load: async () => (await import('./package-facts.js')).packageFacts },
  { name: 'ansible.builtin.pip', load: async () => (await import('./pip/pip.js')).pip },
];
