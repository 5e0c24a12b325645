import type { ModuleEntry } from '../entry.js';

export const FILE_MODULES: readonly ModuleEntry[] = [
  { name: 'ansible.builtin.assemble', load: async () => (await import('./copy/assemble.js')).assemble },
  {
    name: 'ansible.builtin.blockinfile',
    inspectsAhead: true,
    load: async () => (await import('./edit/blockinfile.js')).blockinfile,
  },
  { name: 'ansible.builtin.copy', inspectsAhead: true, load: async () => (await import('./copy/copy.js')).copy },
  {
    name: 'ansible.builtin.fetch',
    changesFromController: true,
    load: async () => (await import('./read/fetch.js')).fetch,
  },
  { name: 'ansible.builtin.file', inspectsAhead: true, load: async () => (await import('./file/file.js')).file },
  { name: 'ansible.builtin.find', inspectsAhead: true, load: async () => (await import('./read/find.js')).find },
  {
    name: 'ansible.builtin.lineinfile',
    inspectsAhead: true,
    load: async () => (await import('./edit/lineinfile.js')).lineinfile,
  },
  {
    name: 'ansible.builtin.replace',
    inspectsAhead: true,
    load: async () => (await import('./edit/replace.js')).replace,
  },
  { name: 'ansible.builtin.slurp', inspectsAhead: true, load: async () => (await import('./read/slurp.js')).slurp },
  { name: 'ansible.builtin.stat', inspectsAhead: true, load: async () => (await import('./read/stat.js')).stat },
  { name: 'ansible.builtin.tempfile', load: async () => (await import('./tempfile.js')).tempfile },
  {
    name: 'ansible.builtin.template',
    inspectsAhead: true,
    load: async () => (await import('./copy/template.js')).template,
  },
  { name: 'ansible.builtin.unarchive', load: async () => (await import('./unarchive/unarchive.js')).unarchive },
  {
    name: 'community.general.ini_file',
    inspectsAhead: true,
    load: async () => (await import('./edit/ini-file.js')).iniFile,
  },
];
