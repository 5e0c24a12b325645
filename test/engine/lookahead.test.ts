import { chmodSync } from 'node:fs';
import { expect } from 'chai';
import { Project } from '../support/project.js';

/** Runs one looping task, and gives the status of each item and the round trips of the whole. */
async function runLoop(project: Project, task: object) {
  project.write({ 'site.yml': JSON.stringify([{ hosts: 'h1', gather_facts: false, tasks: [task] }]) });
  await project.run(['-i', 'inventory', 'site.yml', '--events', 'events']);
  const events = project
    .read('events')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return {
    items: events.filter(({ kind }) => kind === 'item-result').map(({ status }) => status),
    roundTrips: events.find(({ kind }) => kind === 'host-result').roundTrips,
  };
}

describe('the items of a loop', () => {
  it('are inspected in one round trip when none has anything to do', async () => {
    const project = new Project({ conf: 'a\nb\nc\n' });
    const task = { lineinfile: { path: 'conf', line: '{{ item }}' }, loop: ['a', 'b', 'c'], register: 'lines' };

    expect(await runLoop(project, task)).to.deep.equal({ items: ['ok', 'ok', 'ok'], roundTrips: 1 });
  });

  it('are inspected again after a change, which may have undone them', async () => {
    const project = new Project({ conf: 'key=1\n' });
    const task = { lineinfile: { path: 'conf', regexp: '^key=', line: 'key={{ item }}' }, loop: [1, 2, 1, 1] };

    expect((await runLoop(project, task)).items).to.deep.equal(['ok', 'changed', 'changed', 'ok']);
    expect(project.read('conf')).to.equal('key=1\n');
  });

  it('are inspected again after a change that changed_when hides', async () => {
    const project = new Project({ conf: 'key=1\n' });
    const lineinfile = { path: 'conf', regexp: '^key=', line: 'key={{ item }}' };
    await runLoop(project, { lineinfile, loop: [2, 1], changed_when: false });

    expect(project.read('conf')).to.equal('key=1\n');
  });

  it('are inspected again after a change, also if a later one could not be inspected ahead', async () => {
    const project = new Project({ conf: 'key=1\n' });
    const lineinfile = { path: "{{ 'absent' if item == 3 else 'conf' }}", regexp: '^key=', line: 'key={{ item }}' };

    expect((await runLoop(project, { lineinfile, loop: [2, 1, 3] })).items).to.deep.equal([
      'changed',
      'changed',
      'failed',
    ]);
  });

  it('are inspected again after a lookup of an item before them', async () => {
    const project = new Project({ conf: 'a\nb\n' });
    const line = "{{ lookup('pipe', 'echo a | tee conf') if item == 'a' else item }}";

    expect((await runLoop(project, { lineinfile: { path: 'conf', line }, loop: ['a', 'b'] })).items).to.deep.equal([
      'ok',
      'changed',
    ]);
  });

  it('see the result of the item before them', async () => {
    const project = new Project({ conf: 'first\n' });
    const line = "{{ 'later' if earlier is defined else 'first' }}";
    const task = { lineinfile: { path: 'conf', line }, loop: [1, 2], register: 'earlier' };

    expect((await runLoop(project, task)).items).to.deep.equal(['ok', 'changed']);
  });

  it('call a lookup once each, also from a template file', async () => {
    const project = new Project({ 'page.j2': "{{ lookup('pipe', 'echo ' ~ item ~ ' >> calls') }}" });
    await runLoop(project, { template: { src: 'page.j2', dest: 'page{{ item }}' }, loop: [1, 2, 3] });

    expect(project.read('calls')).to.equal('1\n2\n3\n');
  });
});

describe('hosts that wait for a fork', () => {
  const hosts = Array.from({ length: 7 }, (_, index) => `h${index}`);
  const inventory = hosts.map((host) => `${host} ansible_connection=local\n`).join('');
  const siteOf = (task: object) => JSON.stringify([{ hosts: 'all', gather_facts: false, tasks: [task] }]);

  it('inspect again if anything has run on their machine since', async () => {
    const lineinfile = { path: 'conf', regexp: '^key=', line: "key={{ 1 if inventory_hostname == 'h6' else 2 }}" };
    const project = new Project({ inventory, conf: 'key=1\n', 'site.yml': siteOf({ lineinfile }) });

    expect((await project.run()).stdout).to.include('changed: [h6]');
  });

  it('inspect again if anything has run elsewhere, which may be the same disk', async () => {
    const lineinfile = { path: 'conf', regexp: '^key=', line: "key={{ 1 if inventory_hostname == 'h6' else 2 }}" };
    const project = new Project({
      inventory: inventory.replace(
        'h6 ansible_connection=local',
        'h6 ansible_connection=podman ansible_podman_executable=./enter',
      ),
      enter: '#!/bin/sh\nwhile [ "$1" != h6 ]; do shift; done; shift; exec "$@"\n',
      conf: 'key=1\n',
      'site.yml': siteOf({ lineinfile }),
    });
    chmodSync(project.path('enter'), 0o755);

    expect((await project.run()).stdout).to.include('changed: [h6]');
  });

  it('see that hosts before them have failed', async () => {
    const task = { command: 'false', when: 'ansible_play_hosts | length == 7' };

    expect((await new Project({ inventory, 'site.yml': siteOf(task) }).run()).stdout).to.include('skipping: [h6]');
  });

  it('see what hosts before them have registered', async () => {
    const task = {
      command: 'true',
      register: 'ran',
      when: "groups.all | map('extract', hostvars) | selectattr('ran', 'defined') == []",
    };

    expect((await new Project({ inventory, 'site.yml': siteOf(task) }).run()).stdout).to.include('skipping: [h6]');
  });

  it('run no more than five commands at a time', async () => {
    const shell =
      'touch running/{{ inventory_hostname }}; sleep 0.2; ls running | wc -l >> counts; rm running/{{ inventory_hostname }}';
    const project = new Project({ inventory, 'running/.keep': '', 'site.yml': siteOf({ shell }) });
    await project.run();

    expect(Math.max(...project.read('counts').trim().split('\n').map(Number))).to.be.within(1, 5);
  });

  it('report in the order of the inventory', async () => {
    const project = new Project({ inventory, 'site.yml': siteOf({ stat: { path: '.' } }) });

    expect((await project.run()).stdout.match(/(?<=^ok: \[)\w+/gm)).to.deep.equal(hosts);
  });
});
