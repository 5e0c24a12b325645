import { existsSync, statSync, utimesSync } from 'node:fs';
import { expect } from 'chai';
import { Project, start } from '../support/project.js';
import { play, SITE, VERSIONS, withCore } from './cores.js';

const JSONFILE = '[defaults]\nfact_caching = jsonfile\nfact_caching_connection = facts\nfact_caching_timeout = 600\n';
const AS_2_16 = { CONN3X_ANSIBLE_VERSION: '2.16' };
const SHOWS = play('all', 'debug: msg="{{ inventory_hostname }}={{ colour | default(\'none\') }}"');

describe('the fact cache', () => {
  it('jsonfile ignores a file that is too old or damaged, and takes what it reads as data', async () => {
    const project = new Project({
      'site.yml': SHOWS,
      'ansible.cfg': JSONFILE,
      'facts/h1': '{"colour": "{{ 6 * 7 }}"}',
      'facts/h2': '{"colour": "old"}',
      'facts/h3': '{"colour": "cut',
    });
    utimesSync(project.path('facts/h2'), 0, 0);
    const { stdout, stderr } = await project.run(SITE, { env: AS_2_16 });

    expect(stdout.match(/h\d=[^"]*/g)?.toSorted()).to.deep.equal(['h1={{ 6 * 7 }}', 'h2=none', 'h3=none']);
    expect(stderr).to.include('the cached facts in facts/h3 are damaged');
  });

  it("jsonfile keeps its files private, and writes none of Ansible's marks of trust", async () => {
    const project = new Project({
      'site.yml': play('h1', 'set_fact: {cacheable: true, told: {value: x, __ansible_type: _AnsibleTaggedStr}}'),
      'ansible.cfg': JSONFILE,
    });
    await project.run(SITE, { env: AS_2_16 });

    expect(JSON.parse(project.read('facts/h1'))).to.deep.equal({ told: { value: 'x' } });
    expect(statSync(project.path('facts/h1')).mode & 0o777).to.equal(0o600);
  });

  it('one that cannot be used ends the run before any host is touched', async () => {
    const project = new Project({ 'site.yml': play('h1', 'copy: dest=touched content=x') });
    const { code, stderr } = await project.run(SITE, { env: { ANSIBLE_CACHE_PLUGIN: 'acme.tools.store' } });

    expect(code).to.equal(4);
    expect(stderr).to.include('the fact cache "acme.tools.store" cannot be used');
    expect(existsSync(project.path('touched'))).to.equal(false);
  });

  for (const [version, cache] of [
    ...VERSIONS.map((each) => [each, 'jsonfile'] as const),
    ['2.14', 'community.general.yaml'],
    ['2.20', 'community.general.pickle'],
  ] as const) {
    it(`${cache} is shared with ansible-core ${version}, both ways [needs ansible]`, async () => {
      const project = new Project({
        'site.yml': play(
          'h1',
          'set_fact: {cacheable: true, turns: "{{ turns | default([]) + [tool, 1.5] }}"}',
          'debug: msg={{ turns | join(",") }}',
        ),
        'ansible.cfg': JSONFILE.replace('jsonfile', cache),
      });
      const env = { ...withCore(version), HOME: project.folder, LANG: 'C.UTF-8' };
      await project.run([...SITE, '-e', 'tool=first'], { env });
      await start(['ansible-playbook', ...SITE, '-e', 'tool=ansible'], { cwd: project.folder, env }).done;
      const { stdout, stderr } = await project.run([...SITE, '-e', 'tool=last'], { env });

      expect(stdout, stderr).to.include('"msg": "first,1.5,ansible,1.5,last,1.5"');
    });
  }
});
