import { cpSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { PLAYBOOK_COMMAND, Project, recapOf, ROOT, start } from '../../support/project.js';
import { bsdEnvironment } from './bsd-tools.js';
import { useFolders } from './folder.js';

const CASES = `assemble-fragments blockinfile-lifecycle command-creates-removes command-start-failures async-poll-status
  copy-directory copy-remote-src copy-validate downloads-onto-symlinks file-awkward-names file-directory-absent file-links
  file-recurse find-filters lineinfile-regexp script-arguments shell-features slurp-fetch stat-fields tempfile-kinds
  unarchive-tar wait-for-path writers-onto-symlinks`.split(/\s+/);

describe("a controller with stand-ins for BSD's tools", () => {
  const folderWith = useFolders();

  it('runs the demo, and converges', async () => {
    const project = new Project();
    for (const name of ['playbooks/demo.yml', 'inventory/local.ini'])
      cpSync(join(ROOT, name), project.path(`demo/${name}`));
    const env = bsdEnvironment();
    const run = async () => {
      const { stdout } = await project.run(['-i', 'demo/inventory/local.ini', 'demo/playbooks/demo.yml'], { env });
      return recapOf(stdout, 'demo');
    };

    expect(await run()).to.include({ ok: 4, changed: 3, failed: 0 });
    expect(await run()).to.include({ ok: 3, changed: 0, failed: 0 });
  });

  it("sets a time in the host's zone, and a copy on the host keeps it", async () => {
    const folder = folderWith({ f: '' });
    const environment = { ...bsdEnvironment(), TZ: 'EST5' };
    const args = { path: './f', modification_time: '202001020304.05' };

    const calls = [await folder.call('file', args, { environment }), await folder.call('file', args, { environment })];
    await folder.call('copy', { src: './f', dest: './g', remote_src: true }, { environment });

    expect(calls.map(({ result }) => result.changed)).to.deep.equal([true, false]);
    expect(statSync(folder.path('g')).mtime.toISOString()).to.equal('2020-01-02T08:04:05.000Z');
  });

  it('passes cases of the file modules and commands [needs find, file and bsdtar]', async function () {
    this.timeout(300_000);
    const variables = Object.entries(bsdEnvironment({ tar: 'bsdtar', file: 'file' })).map((pair) => pair.join('='));
    const tool = ['env', ...variables, ...PLAYBOOK_COMMAND].map((word) => `'${word}'`).join(' ');

    const { stdout } = await start([process.execPath, '../run', '--tool', tool, ...CASES], {
      cwd: join(ROOT, 'test/conformance/modules'),
    }).done;

    expect(stdout).to.equal(`${CASES.length} passed, 0 failed\n`);
  });
});
