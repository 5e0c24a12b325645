import { existsSync } from 'node:fs';
import { expect } from 'chai';
import { Choices } from '../differential/templates-choices.js';
import { Project, ROOT, start } from '../support/project.js';

const explain = (project: Project, name: string, ...flags: string[]) =>
  project.run(['-i', 'inventory', 'site.yml', '--explain', name, ...flags]);
const play = (rest: string) => `- hosts: all\n  gather_facts: false\n${rest}`;

async function vaulted(text: string) {
  const project = new Project({ password: 'open sesame' });
  const command = [
    process.execPath,
    `${ROOT}/dist/cli/vault.js`,
    'encrypt_string',
    '--vault-password-file',
    'password',
    text,
  ];
  return (await start(command, { cwd: project.folder }).done).stdout;
}

describe('--explain', () => {
  it('gives the value, the winner, the losers and what may change it, for hosts in groups', async () => {
    const project = new Project({
      inventory: '[web]\nweb[01:48]\n[canary]\nweb48\n[all:vars]\nbase_port=8000\n',
      'group_vars/web.yml': 'http_port: "{{ base_port + 80 }}"\n',
      'group_vars/canary.yml': 'http_port: 9000\n',
      'roles/app/defaults/main.yml': 'http_port: 80\n',
      'roles/app/tasks/main.yml': '- {name: Choose a port, set_fact: {http_port: 1}}\n',
      'roles/proxy/vars/main.yml': 'http_port: 443\n',
      'roles/proxy/tasks/main.yml': '- ping:\n',
      'site.yml': '- name: Deploy\n  hosts: web\n  roles: [app]\n  tasks:\n    - include_role: {name: proxy}\n',
    });
    const { code, stdout } = await explain(project, 'http_port');

    expect(code).to.equal(0);
    expect(stdout.trim()).to.equal(`http_port in the play "Deploy" (site.yml:1)

web[01:47]: 8080
  from       group_vars/web.yml:1 (group_vars of web): "{{ base_port + 80 }}"
  wins over  roles/app/defaults/main.yml:1 (role defaults): 80
             precedence: group_vars of web over role defaults
  uses       base_port = 8000, from inventory:6 (inventory vars of the group all)

web48: 8080
  from       group_vars/web.yml:1 (group_vars of web): "{{ base_port + 80 }}"
  wins over  group_vars/canary.yml:1 (group_vars of canary): 9000
             web and canary have the same depth and priority, so the later name in the alphabet wins
  wins over  roles/app/defaults/main.yml:1 (role defaults): 80
             precedence: group_vars of web over role defaults
  uses       base_port = 8000, from inventory:6 (inventory vars of the group all)

web[01:48], in the role proxy: 443
  from       roles/proxy/vars/main.yml:1 (role vars): 443
  wins over  group_vars/web.yml:1 (group_vars of web): "{{ base_port + 80 }}"
             precedence: role vars over group_vars of web

May change during the run:
  roles/app/tasks/main.yml:1: "Choose a port": set_fact sets http_port`);
  });

  it('runs no lookup, and asks nothing', async () => {
    const project = new Project({
      'site.yml': play(
        `  vars_prompt: [{name: who}]\n  vars: {a: "{{ lookup('pipe', 'touch ran') }}", b: "{{ who | default(1) }}"}\n`,
      ),
    });
    const { stdout } = await explain(project, 'a', '--explain', 'b');

    expect(stdout).to.match(/h\[1:3\]: not known yet[^]*h\[1:3\]: not known yet \(the play asks for who\)/);
    expect(existsSync(project.path('ran'))).to.equal(false);
  });

  it('names the dicts that are merged', async () => {
    const project = new Project({ 'group_vars/all.yml': 'm: {a: 1}', 'site.yml': play('  vars: {m: {b: 2}}\n') });
    const { stdout } = await project.run(['-i', 'inventory', 'site.yml', '--explain', 'm'], {
      env: { ANSIBLE_HASH_BEHAVIOUR: 'merge' },
    });

    expect(stdout)
      .to.include('h[1:3]: {"a": 1, "b": 2}')
      .and.match(/merged with +group_vars\/all.yml:1 /);
  });

  it('masks what came from a vault, unless it is asked not to', async () => {
    const project = new Project({
      password: 'open sesame',
      'group_vars/all.yml': `pin: ${await vaulted('4711')}\nlong: ${await vaulted('correct horse')}\nurl: "//{{ pin }}:{{ long }}@db"\n`,
      'site.yml': play(''),
    });
    const flags = ['--explain', 'url', '--vault-password-file', 'password'];

    expect((await explain(project, 'pin', ...flags)).stdout)
      .to.include('h[1:3]: ******** (from a vault)')
      .and.not.match(/4711|horse/);
    expect((await explain(project, 'pin', ...flags, '--show-secrets')).stdout).to.match(/4711[^]*horse/);
  });

  it('suggests a near name for an unknown one', async () => {
    const project = new Project({ 'site.yml': play('  tasks: [set_fact: {http_port: 1}]\n') });
    const { code, stderr } = await explain(project, 'htp_port');

    expect([code, stderr]).to.deep.equal([
      1,
      '[ERROR]: no host of these plays has a variable "htp_port"\nhint: did you mean "http_port"?\n',
    ]);
  });

  it('names the value and the file that a run uses, wherever variables are placed', async () => {
    const random = new Choices(16);
    const names = Array.from({ length: 150 }, (_, index) => `v${index}`);
    // Each value starts with the file that defines it. The places that rank high get fewer, or they would always win.
    const placed = (file: string, place: string, percent: number) =>
      Object.fromEntries(names.filter(() => random.chance(percent)).map((name) => [name, `${file} ${place}`]));
    const inInventory = (place: string) => placed('hosts/all.yml', place, 20);
    const inSite = (place: string) => placed('site.yml', place, 5);
    const show = (name: string) => ({
      name,
      debug: { msg: `{{ [${names.map((each) => `${each} | default(none)`).join()}] | to_json }}` },
    });
    const files = (paths: string, percent: number) =>
      paths.split(' ').map((path) => [path, placed(path, 'file', percent)]);
    const contents = [
      ...files('roles/app/defaults/main.yml roles/base/defaults/main.yml roles/extra/defaults/main.yml', 30),
      ...files(
        'hosts/group_vars/all.yml hosts/group_vars/web.yml hosts/group_vars/db.yml group_vars/all.yml group_vars/web.yml',
        12,
      ),
      ...files('hosts/host_vars/h1.yml host_vars/h2.yml one.yml two.yml extra.yml', 5),
      ...files('roles/app/vars/main.yml roles/base/vars/main.yml roles/extra/vars/main.yml', 5),
      [
        'hosts/all.yml',
        {
          all: {
            vars: inInventory('all'),
            children: {
              web: {
                vars: inInventory('web'),
                hosts: { h1: inInventory('h1') },
                children: { edge: { vars: inInventory('edge'), hosts: { h2: {} } } },
              },
              db: { vars: { ...inInventory('db'), ansible_group_priority: 2 }, hosts: { h1: {}, h3: {} } },
            },
          },
        },
      ],
      ['roles/app/meta/main.yml', { dependencies: ['base'] }],
      ...['app', 'base', 'extra'].map((role) => [`roles/${role}/tasks/main.yml`, [show('role')]]),
      [
        'site.yml',
        [
          {
            hosts: 'all',
            gather_facts: false,
            vars: inSite('play'),
            vars_files: ['one.yml', 'two.yml'],
            roles: [{ role: 'app', vars: inSite('entry'), ...inSite('parameter') }],
            tasks: [
              show('play'),
              { block: [{ ...show('inner'), vars: inSite('task') }], vars: inSite('block') },
              { include_role: { name: 'extra' }, vars: inSite('include') },
            ],
          },
        ],
      ],
    ];
    const project = new Project(Object.fromEntries(contents.map(([path, content]) => [path, JSON.stringify(content)])));
    const args = ['-i', 'hosts', 'site.yml', '-e', '@extra.yml'];
    const run = (await project.run(args)).stdout;
    const defined = names.filter((name) =>
      contents.some(([, content]) => JSON.stringify(content).includes(`"${name}"`)),
    );
    const explained = (await project.run([...args, ...defined.flatMap((name) => ['--explain', name])])).stdout;

    const places = {
      play: '',
      inner: 'the task "inner"',
      'app : role': 'the role app',
      'base : role': 'the role base',
      'extra : role': 'the role extra',
    };
    for (const [banner, place] of Object.entries(places)) {
      const section = run.split(`TASK [${banner}]`)[1].split('TASK')[0];
      for (const host of ['h1', 'h2', 'h3']) {
        const used = JSON.parse(JSON.parse(new RegExp(`\\[${host}\\] => \\{\\s+"msg": (.*)`).exec(section)[1]));
        const expected = defined
          .map((name) => used[names.indexOf(name)])
          .map((value) => value && [value, value.split(' ')[0]]);
        expect(
          defined.map((name) => answerIn(explained, name, host, place)),
          `${host} in ${banner}`,
        ).to.deep.equal(expected);
      }
    }
  });
});

/** The value and the winner's file, for a host at a place, which falls back on the answer for the play. */
function answerIn(output: string, name: string, host: string, place: string) {
  const section = output.split(`\n${name} in the play`)[1].split(/\nv\d+ in the play/)[0];
  const answers = [...section.matchAll(/^(h.*?)(, in .*?)?: (undefined|".*")(?:\n +from +(\S+):\d+)?/gm)].filter(
    ([, hosts]) => hosts === 'h[1:3]' || hosts.split(', ').includes(host),
  );
  const [, , , value, file] =
    answers.find(([, , where]) => place && where?.includes(place)) ?? answers.find(([, , where]) => !where);
  return value === 'undefined' ? null : [JSON.parse(value), file];
}
