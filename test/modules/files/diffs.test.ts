import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { Project } from '../../support/project.js';

const recorded = (name: string) => readFileSync(new URL(`diffs/${name}`, import.meta.url), 'utf8');

describe('--diff', () => {
  it('prints for the file modules what Ansible prints', async () => {
    const project = new Project({ 'site.yml': recorded('site.yml') });

    const { stdout } = await project.run(['-i', 'inventory', '--diff', 'site.yml'], {
      prefix: ['sh', '-c', 'umask 022; exec "$@"', 'sh'],
    });

    expect(stdout.replaceAll(project.folder, '<case>')).to.equal(recorded('printed.txt'));
  });
});
