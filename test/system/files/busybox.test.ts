import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { PLAYBOOK_COMMAND, ROOT, start } from '../../support/project.js';
import { busyBoxApplets } from './busybox.js';

const CASES = join(ROOT, 'test/conformance/modules');

describe('a host with BusyBox, bash and file, and without coreutils or Python', () => {
  it('passes the modules cases', async () => {
    const tool = ['env', `PATH=${busyBoxApplets()}`, ...PLAYBOOK_COMMAND].map((word) => `'${word}'`).join(' ');

    const { stdout } = await start([process.execPath, '../run', '--tool', tool, '.'], { cwd: CASES }).done;

    expect(stdout).to.equal(`${readdirSync(CASES).length} passed, 0 failed\n`);
  });
});
