import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { Project } from '../../support/project.js';

const recorded = (name: string) => readFileSync(new URL(`diffs/${name}`, import.meta.url), 'utf8');

describe('--diff', () => {
  it('prints for the file modules what Ansible prints [needs find]', async () => {
    const project = new Project({ 'site.yml': recorded('site.yml') });

    const { stdout } = await project.run(['-i', 'inventory', '--diff', 'site.yml'], {
      prefix: ['sh', '-c', 'umask 022; exec "$@"', 'sh'],
    });

    expect(stdout.replaceAll(project.folder, '<case>')).to.equal(recorded('printed.txt'));
  });

  const diffOf = async (old: string, fresh: string, env = {}) => {
    const site = '- {hosts: h1, gather_facts: false, tasks: [copy: {src: fresh, dest: "{{ playbook_dir }}/old"}]}';
    const project = new Project({ 'site.yml': site, old, fresh });
    const { stdout } = await project.run(['-i', 'inventory', '--diff', 'site.yml'], { env });
    return stdout.match(/^([-+ ]\w|diff skipped).*\r?/gm);
  };

  it('shows lines that end in CRLF without the CR, and any other CR as an escape', async () => {
    expect(await diffOf('a\r\nb\n', 'a\r\nb\r\nc\rd\r\n')).to.deep.equal([' a', '-b', '+b', '+c\\rd']);
  });

  it('leaves out a file above max_diff_size, unless that is 0', async () => {
    const long = 'x'.repeat(200_000);

    expect(await diffOf('longer\n', 'a\n', { ANSIBLE_MAX_DIFF_SIZE: '5' })).to.deep.equal([
      'diff skipped: destination file size is greater than 5',
    ]);
    expect(await diffOf(`${long}\n`, 'a\n', { ANSIBLE_MAX_DIFF_SIZE: '0' })).to.deep.equal([`-${long}`, '+a']);
  });
});
