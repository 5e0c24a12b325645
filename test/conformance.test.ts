import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { PLAYBOOK_COMMAND, ROOT, start } from './support/project.js';

const CASES = join(ROOT, 'test/conformance');
const tool = PLAYBOOK_COMMAND.map((word) => `'${word}'`).join(' ');

const foldersIn = (path: string) =>
  readdirSync(path, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);

function needsOf(area: string, name: string) {
  const path = join(CASES, area, name, 'needs');
  return existsSync(path) ? ` [needs ${readFileSync(path, 'utf8').trim()}]` : '';
}

function describeCases(area: string, names: string[]) {
  describe(`conformance: ${area}`, () => {
    let failures: string[];

    before(async function () {
      this.timeout(20 * 60_000);
      const command = [process.execPath, 'run', '--tool', tool, ...names.map((name) => join(area, name))];
      const { stdout, stderr } = await start(command, { cwd: CASES }).done;
      const [, passed, failed] = /^(\d+) passed, (\d+) failed$/m.exec(stdout) ?? [];
      expect(Number(passed) + Number(failed), stdout + stderr).to.equal(names.length);
      failures = stdout.match(/^FAIL .*\n.*\n.*/gm) ?? [];
      expect(failures).to.have.length(Number(failed));
    });

    for (const name of names) {
      it(name + needsOf(area, name), () => {
        const failure = failures.find((text) => text.startsWith(`FAIL ${area}/${name} `));
        expect(failure, failure).to.equal(undefined);
      });
    }
  });
}

for (const area of foldersIn(CASES)) {
  const names = foldersIn(join(CASES, area));
  const needy = names.filter((name) => needsOf(area, name));
  const plain = names.filter((name) => !needy.includes(name));
  for (const group of [plain, needy]) describeCases(area, group);
}
