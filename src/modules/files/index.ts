import type { ModuleEntry } from '../entry.js';

export const FILE_MODULES: readonly ModuleEntry[] = [
  { name: 'ansible.builtin.assemble', load: async () => (await import('./copy/assemble.js')).assemble },
  { name: 'ansible.builtin.blockinfile', load: async () => (await import('./edit/blockinfile.js')).blockinfile },
  { name: 'ansible.builtin.copy', load: async () => (await import('./copy/copy.js')).copy },
  { name: 'ansible.builtin.fetch', load: async () => (await import('./read/fetch.js')).fetch },
  { name: 'ansible.builtin.file', load: async () => (await import('./file/file.js')).file },
  { name: 'ansible.builtin.find', load: async () => (await import('./read/find.js')).find },
  { name: 'ansible.builtin.lineinfile', load: async () => (await import('./edit/lineinfile.js')).lineinfile },
  { name: 'ansible.builtin.replace', load: async () => (await import('./edit/replace.js')).replace },
  { name: 'ansible.builtin.slurp', load: async () => (await import('./read/slurp.js')).slurp },
  { name: 'ansible.builtin.stat', load: async () => (await import('./read/stat.js')).stat },
  { name: 'ansible.builtin.tempfile', load: async () => (await import('./tempfile.js')).tempfile },
  { name: 'ansible.builtin.template', load: async () => (await import('./copy/template.js')).template },
  { name: 'ansible.builtin.unarchive', load: async () => (await import('./unarchive/unarchive.js')).unarchive },
  { name: 'community.general.ini_file', load: async () => (await import('./edit/ini-file.js')).iniFile },
];
