import { chmodSync } from 'node:fs';
import { expect } from 'chai';
import { ACCEPTED_SETTINGS, LACKING_SETTINGS } from '../../src/config/other-settings.js';
import { loadSettings, settingByAnsibleName } from '../../src/config/settings.js';
import { SETTINGS } from '../../src/config/table/index.js';
import { describeFault } from '../../src/errors/user-error.js';
import { Project } from '../support/project.js';

function load(files, { env = {}, flags = {}, project = new Project(files) } = {}) {
  const warnings: string[] = [];
  const warn = (text) => warnings.push(text.replaceAll(`${project.folder}/`, ''));
  const settings = loadSettings({ flags, env: { HOME: project.path('home'), ...env }, cwd: project.folder, warn });
  return { settings, warnings, project };
}

const forks = (count) => `[defaults]\nforks = ${count}\n`;

describe('settings', () => {
  it('come from a flag, then a variable, then ansible.cfg, then the default', () => {
    const [files, env] = [{ 'ansible.cfg': forks(10) }, { ANSIBLE_FORKS: '20' }];
    const loaded = [
      load(files, { env, flags: { forks: 30 } }),
      load(files, { env }),
      load(files),
      load({ 'ansible.cfg': '' }),
    ];

    expect(loaded.map(({ settings }) => settings.forks)).to.deep.equal([30, 20, 10, 5]);
  });

  it("come from the first file in Ansible's order, and from no other", () => {
    const home = { 'home/.ansible.cfg': `${forks(1)}timeout = 99\n` };
    const all = { ...home, 'ansible.cfg': forks(2), 'named/ansible.cfg': forks(3) };
    const loaded = [load(all, { env: { ANSIBLE_CONFIG: 'named' } }), load(all), load(home)];

    expect(loaded.map(({ settings }) => `${settings.forks} ${settings.timeout}`)).to.deep.equal([
      '3 10',
      '2 10',
      '1 99',
    ]);
  });

  it('do not come from a folder that everyone may write to', () => {
    const project = new Project({ 'ansible.cfg': forks(2), 'home/.ansible.cfg': forks(1) });
    chmodSync(project.folder, 0o777);
    const { settings, warnings } = load({}, { project });

    expect(settings.forks).to.equal(1);
    expect(warnings[0]).to.match(/^ansible.cfg is not read/);
  });

  it("count paths from the file's folder, and expand ~ and variables", () => {
    const files = { 'etc/a.cfg': '[defaults]\nroles_path = roles:~/r:$TOP/r\n' };
    const { settings, project } = load(files, { env: { ANSIBLE_CONFIG: 'etc/a.cfg', TOP: '/top' } });

    expect(settings.rolesPath).to.deep.equal([project.path('etc/roles'), project.path('home/r'), '/top/r']);
  });

  it("are read in configparser's dialect", () => {
    const text = '# note\r\n[defaults]\r\nFORKS: 7 ; note\r\nansible_managed = a # b\r\n  c %Y\r\n';

    expect(load({ 'ansible.cfg': text }).settings).to.include({ forks: 7, ansibleManaged: 'a # b\nc %Y' });
  });

  const faults = [
    [forks('many'), /ansible.cfg:2:1: forks must be a whole number, not "many"/],
    ['forks = 1\n', /ansible.cfg:1:1: expected a section/],
    [`${forks(1)}forks = 2\n`, /ansible.cfg:3:1: "forks" is set twice/],
    ['[defaults]\ngathering = lazy\n', /must be one of implicit, explicit, smart/],
  ] as const;
  for (const [text, message] of faults) {
    it(`refuse ${JSON.stringify(text)} with exit code 5`, () => {
      expect(() => load({ 'ansible.cfg': text }))
        .to.throw()
        .that.satisfies((error) => error.exitCode === 5 && message.test(describeFault(error)));
    });
  }

  it('warn by name of what we lack, and not of a value that asks for nothing', () => {
    const text = `[defaults]
      stdout_callback = dense
      enable_task_debugger = True
      retry_files_enabled = False
      allow_world_readable_tmpfiles = True
      [conn3x]
      durable_handler = true`.replace(/^ +/gm, '');

    expect(load({ 'ansible.cfg': text }).warnings).to.deep.equal([
      'ansible.cfg:3:1: the setting enable_task_debugger is not supported: a failed task starts no debugger',
      'ansible.cfg:7:1: there is no setting conn3x.durable_handler; did you mean "conn3x.durable_handlers"?',
    ]);
  });

  it("answer to Ansible's names", () => {
    const { settings } = load({ 'ansible.cfg': forks(7) });

    expect(['DEFAULT_FORKS', 'NO_SUCH'].map((name) => settingByAnsibleName(settings, name))).to.deep.equal([
      7n,
      undefined,
    ]);
  });
});

describe('the keys of ansible.cfg', () => {
  const listed = [
    // One key may feed several settings, as become_exe does that of each method.
    ...new Set(Object.values(SETTINGS).flatMap(({ keys }) => keys)),
    ...LACKING_SETTINGS.flatMap(({ keys }) => keys),
    ...Object.entries(ACCEPTED_SETTINGS).flatMap(([section, keys]) => keys.map((key) => `${section}.${key}`)),
  ];

  it('each stand in just one list: working, lacking or accepted', () => {
    expect(listed.filter((key, index) => listed.indexOf(key) !== index)).to.deep.equal([]);
  });

  it('include all that popular projects set', () => {
    const defaults = `roles_path pipelining host_key_checking stdout_callback retry_files_enabled inventory remote_tmp library
      display_skipped_hosts timeout gathering forks fact_caching callbacks_enabled allow_world_readable_tmpfiles force_handlers`;

    expect(listed).to.include.members([
      ...defaults.split(/\s+/).map((key) => `defaults.${key}`),
      ...['ssh_args', 'retries', 'pipelining'].map((key) => `ssh_connection.${key}`),
    ]);
  });
});
