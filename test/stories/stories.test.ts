import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { PLAYBOOK_COMMAND, ROOT, start } from '../support/project.js';

const STORIES = join(ROOT, 'test/stories');
const env = { PATH: process.env.PATH, TOOL: PLAYBOOK_COMMAND.join(' '), CONN3X_ANSIBLE_VERSION: '2.20.3' };

for (const area of ['handlers', 'faults']) {
  describe(`stories: ${area}`, () => {
    for (const name of readdirSync(join(STORIES, area))) {
      it(name.replace(/\.sh$/, ''), async () => {
        const { stdout } = await start(['bash', 'run', join(area, name)], { cwd: STORIES, env }).done;

        expect(stdout).to.equal('1 passed, 0 failed\n');
      });
    }
  });
}
