import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { PLAYBOOK_COMMAND, ROOT, start } from './support/project.js';

const CASES = join(ROOT, 'test/conformance');
const tool = PLAYBOOK_COMMAND.map((word) => `'${word}'`).join(' ');

const foldersIn = (path: string) =>
  readdirSync(path, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);

for (const area of foldersIn(CASES)) {
  describe(`conformance: ${area}`, () => {
    const names = foldersIn(join(CASES, area));
    let failures: string[];

    before(async function () {
      this.timeout(20 * 60_000);
      const { stdout, stderr } = await start([process.execPath, 'run', '--tool', tool, area], { cwd: CASES }).done;
      const [, passed, failed] = /^(\d+) passed, (\d+) failed$/m.exec(stdout) ?? [];
      expect(Number(passed) + Number(failed), stdout + stderr).to.equal(names.length);
      failures = stdout.match(/^FAIL .*\n.*\n.*/gm) ?? [];
      expect(failures).to.have.length(Number(failed));
    });

    for (const name of names) {
      it(name, () =>
        expect(failures.find((failure) => failure.startsWith(`FAIL ${area}/${name} `))).to.equal(undefined),
      );
    }
  });
}
