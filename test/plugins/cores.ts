import { Project } from '../support/project.js';

const DEBIAN_COLLECTIONS = '/usr/lib/python3/dist-packages';

/** The environment in which a run finds one version of ansible-core, with the collections of Debian's `ansible`. */
export function withCore(version: '2.14' | '2.20') {
  if (version === '2.14') return { PATH: process.env.PATH, CONN3X_ANSIBLE_VERSION: '2.14' };
  const bin = process.env.CONN3X_TEST_ANSIBLE_220;
  if (!bin) throw new Error('CONN3X_TEST_ANSIBLE_220 must name the bin directory of ansible-core 2.20');
  return { PATH: `${bin}:${process.env.PATH}`, ANSIBLE_COLLECTIONS_PATH: DEBIAN_COLLECTIONS };
}

export const VERSIONS = ['2.14', '2.20'] as const;

export const SITE = ['-i', 'inventory', 'site.yml'];

export const play = (hosts: string, ...tasks: string[]) =>
  `- hosts: ${hosts}\n  gather_facts: false\n  tasks:\n${tasks.map((task) => `    - ${task}\n`).join('')}`;

export const filters = (table: string, head = '') =>
  `${head}\nclass FilterModule:\n    def filters(self):\n        return {${table}}\n`;

export const lookup = (...body: string[]) =>
  `import os, sys, time\nfrom ansible.plugins.lookup import LookupBase\nclass LookupModule(LookupBase):\n    def run(self, terms, variables=None, **options):\n${body.map((line) => `        ${line}\n`).join('')}`;

/** A core whose Python only notes that it was started. */
export function projectWithMockCore(files: Record<string, string>) {
  const core = 'core/lib/python3.11/site-packages/ansible';
  return new Project({
    ...files,
    [`${core}/module_utils/basic.py`]: '',
    [`${core}/release.py`]: "__version__ = '2.20.3'\n",
  });
}

export async function eventually(isTrue: () => boolean) {
  while (!isTrue()) await new Promise((resolve) => setTimeout(resolve, 20));
}
