import { expect } from 'chai';
import { loadSettings } from '../../src/config/settings.js';
import { inActionGroup } from '../../src/modules/action-groups.js';
import { bundleOf } from '../../src/modules/bridge/bundle.js';
import { readModule } from '../../src/modules/bridge/module-file.js';
import { Places } from '../../src/modules/bridge/places.js';
import { moduleSupport } from '../../src/modules/compat.js';
import { locateModule } from '../../src/modules/resolve.js';
import { toValue } from '../support/module.js';
import { Project } from '../support/project.js';

const TOOLS = 'collections/ansible_collections/acme/tools';
const KUBERNETES = 'collections/ansible_collections/kubernetes/core';
const BASIC = 'from ansible.module_utils.basic import AnsibleModule\n';
const padding = Array.from({ length: 900 }, (_, n) => `    pad${n}:\n      redirect: acme.tools.pad\n`).join('');

const project = new Project({
  'core/release.py': "__version__ = '2.99.0'",
  'core/module_utils/basic.py': 'from .common import (  # one) two\n  text as t,\n)',
  'core/module_utils/common/__init__.py': '',
  'core/module_utils/common/text.py': '',
  'core/module_utils/common/unused.py': '',
  'core/modules/iptables.py': BASIC,
  'core/modules/wait_for.py': `DOCUMENTATION = r'''\noptions: {novel: {aliases: [new]}}\nextends_documentation_fragment: files\n'''`,
  'core/plugins/doc_fragments/files.py': `class F:\n    DOCUMENTATION = """\noptions: {selevel: {}}\n"""`,
  'core/config/ansible_builtin_runtime.yml': `plugin_routing:\n  modules:\n${padding}    saw:\n      redirect: acme.tools.saw\n`,
  'library/ping.py': BASIC,
  'library/debug.py': BASIC,
  'library/notes.md': '',
  'role/library/ping': '#!/bin/sh',
  'action_plugins/magic.py': '',
  'filter_plugins/mine.py':
    "class FilterModule:\n    def filters(self):\n        return {'double': f, \"half\": g}\n\nX = {'no': 1}",
  'module_utils/ours.py': '',
  'sharing/module_utils/ours.py': '',
  [`${KUBERNETES}/plugins/modules/helm.py`]: BASIC,
  [`${KUBERNETES}/plugins/action/helm.py`]: '',
  [`${TOOLS}/plugins/modules/saw.py`]: `${BASIC}from ..module_utils import blade, old\nimport ansible.module_utils.ours`,
  [`${TOOLS}/plugins/modules/deep/drill.py`]: BASIC,
  [`${TOOLS}/plugins/modules/lathe.py`]: BASIC,
  [`${TOOLS}/plugins/action/lathe.py`]: '',
  [`${TOOLS}/plugins/module_utils/blade.py`]: 'try: import ansible.module_utils.optional',
  [`${TOOLS}/plugins/module_utils/fresh.py`]: '',
  [`${TOOLS}/meta/runtime.yml`]: `
    action_groups:
      sharp: [saw, {metadata: {extend_group: [slow, sharp]}}]
      slow: [ansible.builtin.wait_for]
    plugin_routing:
      module_utils: {old: {redirect: acme.tools.fresh}}
      modules:
        drill: {redirect: acme.tools.deep.drill}
        echo: {redirect: ansible.builtin.ping}
        loop: {redirect: acme.tools.loop}
        axe: {tombstone: {warning_text: Use saw.}}`,
});

const settingsWith = (core: string) =>
  loadSettings({ flags: {}, env: { HOME: project.folder, CONN3X_ANSIBLE_CORE: core }, cwd: project.folder, warn() {} });
const settings = settingsWith(project.path('core'));
const search = { folders: [project.folder], collections: [] };

describe('finding a module', () => {
  function found(name: string, more = {}) {
    const location = locateModule(name, { ...search, ...more }, settings);
    if (location.kind === 'missing') return location.reason.replace(`${project.folder}/`, '');
    if (location.kind === 'action') return `action ${location.name}`;
    return location.kind === 'native'
      ? `native ${location.entry.name}`
      : location.path.replace(`${project.folder}/`, '');
  }

  for (const [name, expected] of [
    ['ping', 'library/ping.py'],
    ['ansible.legacy.ping', 'library/ping.py'],
    ['ansible.builtin.ping', 'native ansible.builtin.ping'],
    ['debug', 'native ansible.builtin.debug'],
    ['iptables', 'core/modules/iptables.py'],
    ['saw', `${TOOLS}/plugins/modules/saw.py`],
    ['acme.tools.drill', `${TOOLS}/plugins/modules/deep/drill.py`],
    ['acme.tools.echo', 'native ansible.builtin.ping'],
    ['acme.tools.axe', "The 'acme.tools.axe' module has been removed. Use saw."],
    ['acme.tools.loop', "the redirects of module 'acme.tools.loop' form a loop"],
    ['magic', 'action magic'],
    ['kubernetes.core.helm', `${KUBERNETES}/plugins/modules/helm.py`],
    ['notes', "couldn't resolve module/action 'notes'"],
    ['../library/ping', "couldn't resolve module/action '../library/ping'"],
  ]) {
    it(`${name}: ${expected}`, () => expect(found(name)).to.equal(expected));
  }

  it('prefers the nearest folder', () => {
    expect(found('ping', { folders: [project.path('role'), project.folder] })).to.equal('role/library/ping');
  });

  it('tries the collections keyword first', () => {
    const collections = ['not.installed', 'acme.tools'];

    expect(found('drill', { collections })).to.include('deep/drill.py');
    expect(found('lathe', { collections })).to.equal('action acme.tools.lathe');
    expect(found('ping', { collections })).to.equal('library/ping.py');
  });
});

describe('the support of a call', () => {
  const support = (name, args, where = settings) => moduleSupport(name, toValue(args), search, where);

  it("is bridged for an argument that only Ansible's module has", async () => {
    expect(await support('wait_for', { port: 1 })).to.deep.equal({ kind: 'native' });
    expect(await support('wait_for', { new: 1, selevel: 1 })).to.deep.equal({
      kind: 'bridged',
      reason: "the native wait_for lacks new, selevel, so Ansible's Python module runs instead",
    });
  });

  it('is missing for an argument that neither has', async () => {
    expect(await support('wait_for', { prot: 1 })).to.include({ kind: 'missing', hint: 'did you mean "port"?' });
  });

  it('is missing for a Python module without ansible-core', async () => {
    const { kind, reason } = await support('ping', {}, settingsWith('/no/such/folder'));

    expect([kind, reason]).to.deep.equal([
      'missing',
      "the Python module 'ansible.legacy.ping' needs ansible-core's module_utils, and no ansible-core was found",
    ]);
  });
});

it('an action group holds its members under any name, and those of the groups that it extends', () => {
  const members = ['saw', 'acme.tools.saw', 'wait_for', 'acme.tools.drill', 'debug'];

  expect(members.filter((name) => inActionGroup(name, 'acme.tools.sharp', search, settings))).to.deep.equal([
    'saw',
    'acme.tools.saw',
    'wait_for',
  ]);
});

it('a bundle holds what the module imports, and no more', () => {
  const module = readModule(project.path(`${TOOLS}/plugins/modules/saw.py`));
  const { files } = bundleOf('acme.tools.saw', module, new Places(search, settings));
  const plugins = 'ansible_collections/acme/tools/plugins';

  expect(
    [...files].filter(([path, content]) => content.length > 0 || !path.endsWith('__init__.py')).map(([path]) => path),
  ).to.have.members([
    'conn3x_runner.py',
    'ansible/__init__.py',
    ...['basic', 'common/text', 'ours'].map((name) => `ansible/module_utils/${name}.py`),
    ...['blade', 'fresh', 'old/__init__'].map((name) => `${plugins}/module_utils/${name}.py`),
    `${plugins}/modules/saw.py`,
  ]);
});

it('roles share a bundle unless one has module_utils of its own', () => {
  const keyIn = (role: string) =>
    new Places({ ...search, folders: [project.path(role), project.folder] }, settings).sharedCodeKey;

  expect(keyIn('role')).to.equal(keyIn('another'));
  expect(keyIn('role')).to.not.equal(keyIn('sharing'));
});
