import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { Project, ROOT } from '../support/project.js';
import { runIn, shellWords } from './commands.js';
import { conformanceSessions, FIXTURES, fixtureSession, transcriptOf } from './transcripts.js';

const RECORDED: Record<string, string> = JSON.parse(
  readFileSync(join(FIXTURES, 'conformance-inventories.json'), 'utf8'),
);

describe('conn3x-inventory', () => {
  it('prints what ansible-inventory 2.20 prints, and ends with its exit codes', async () => {
    const session = fixtureSession('inventory');
    const expected = readFileSync(join(session.folder, 'expected.txt'), 'utf8');
    expect(await transcriptOf(shellWords('inventory'), session)).to.equal(expected);
  }).timeout(120_000);

  const sessions = conformanceSessions();
  for (const [name, expected] of Object.entries(RECORDED)) {
    it(`lists and graphs the inventory of ${name} as it does`, async () => {
      expect(await transcriptOf(shellWords('inventory'), sessions.get(name))).to.equal(expected);
    });
  }

  for (const format of ['yaml', 'toml']) {
    it(`exports ${format} that reads back as the same inventory`, async () => {
      const inventory =
        '[web]\nh1 ratio=1.0 list=[1,2]\n[site:children]\nweb\nempty\n[empty]\n[site:vars]\nname={{ ratio }}\n';
      const project = new Project({ inventory });
      const file = `exported.${format}`;
      await runIn(project, 'inventory', ['--list', '--export', `--${format}`, '--output', file]);
      const original = await runIn(project, 'inventory', ['--host', 'h1']);
      project.write({ inventory: '' });
      const copy = await runIn(project, 'inventory', ['-i', file, '--host', 'h1']);
      expect(copy.stdout).to.equal(original.stdout).and.include('"ratio": 1.0');
      expect(statSync(project.path(file)).mode & 0o777).to.equal(0o600);
    });
  }

  it('runs the vars plugins under --playbook-dir [needs ansible-core]', async () => {
    const folder = join(ROOT, 'test/conformance/plugins/vars-plugins-in-order');
    const transcript = await transcriptOf(shellWords('inventory'), {
      folder,
      lines: ['-i inventory --host h3 -y --playbook-dir .'],
    });
    expect(transcript).to.include('\nown_name: h3\nexit 0');
  });

  it('suggests a near name for a host or group that it lacks', async () => {
    const { code, stderr } = await runIn(new Project(), 'inventory', ['--graph', 'wbe']);
    expect([code, stderr]).to.deep.equal([5, '[ERROR]: the inventory has no group "wbe"\nhint: did you mean "web"?\n']);
  });
});
