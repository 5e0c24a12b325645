import { join } from 'node:path';
import { expect } from 'chai';
import { PLAYBOOK_COMMAND, ROOT, start } from '../support/project.js';
import { withCore } from './cores.js';

// test/conformance.test.ts runs the same cases with the ansible-core on the PATH.
it('the cases of Python plugins pass with ansible-core 2.20 [needs ansible-core]', async function () {
  this.timeout(5 * 60_000);
  const tool = PLAYBOOK_COMMAND.map((word) => `'${word}'`).join(' ');
  const { code, stdout } = await start([process.execPath, 'run', '--tool', tool, 'plugins'], {
    cwd: join(ROOT, 'test/conformance'),
    env: withCore('2.20'),
  }).done;

  expect(code, stdout).to.equal(0);
});
