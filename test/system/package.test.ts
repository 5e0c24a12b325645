import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { handlersRun, Project, ROOT, start, temporaryFolder } from '../support/project.js';

const SITE = `
- hosts: h1
  gather_facts: false
  tasks: [{command: "true", notify: Restart}]
  handlers: [{name: Restart, debug: {msg: restarted}}]
`;

const PROGRAM = `
import { runPlaybook, type PlaybookEvent } from 'conn3x';

const handlers: string[] = [];
const onEvent = (event: PlaybookEvent) => {
  if (event.kind === 'host-result' && event.task.handler) handlers.push(event.task.name);
};
const { exitCode } = await runPlaybook({ playbooks: ['site.yml'], inventory: ['inventory'], onEvent });
console.log(exitCode, handlers.join());
`;

async function succeed(argv: string[], cwd: string) {
  // Under `npm run`, these would point the inner npm at this checkout.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|config_(local_)?prefix)/.test(name)),
  );
  const { code, stdout, stderr } = await start(argv, { cwd, env }).done;
  expect(code, `${argv.join(' ')}\n${stdout}${stderr}`).to.equal(0);
  return stdout;
}

describe('the package', function () {
  this.timeout(10 * 60_000);
  const install = ['npm', 'install', '--no-audit', '--no-fund', '--prefer-offline'];
  const clone = temporaryFolder();
  const project = () => new Project({ 'site.yml': SITE, 'package.json': '{"type": "module"}', 'program.ts': PROGRAM });
  const handlersRunBy = async (command: string, folder: string) =>
    handlersRun(await succeed([command, '-i', 'inventory', 'site.yml'], folder));

  // Packing builds, and other tests are using this checkout's build.
  before(() => succeed(['git', 'clone', '--quiet', ROOT, '.'], clone));

  it('installs from its tarball, with three commands, types and schemas, and no tests', async () => {
    const { folder } = project();
    const tarball = (await succeed(['npm', 'pack', '--silent'], clone)).trim().split('\n').at(-1) ?? '';
    await succeed([...install, join(clone, tarball)], folder);
    const installed = join(folder, 'node_modules/conn3x');
    const typeCheck = ['--strict', '--module', 'nodenext', '--target', 'es2022', '--lib', 'es2022,dom', 'program.ts'];
    await succeed([join(ROOT, 'node_modules/.bin/tsc'), ...typeCheck], folder);

    expect(await handlersRunBy('node_modules/.bin/conn3x-playbook', folder)).to.deep.equal(['Restart']);
    expect(await succeed([process.execPath, 'program.js'], folder)).to.equal('0 Restart\n');
    for (const command of ['conn3x-playbook', 'conn3x-test', 'conn3x-vault']) {
      expect(await succeed([`node_modules/.bin/${command}`, '--help'], folder)).to.include('Examples');
    }
    expect(readdirSync(installed)).to.include.members(['LICENSE', 'schemas']).and.not.include.members(['test']);
    expect(existsSync(join(installed, 'schemas/playbook.json'))).to.equal(true);
  });

  it('installs from a git URL', async () => {
    const { folder } = project();
    await succeed([...install, `git+file://${clone}`], folder);

    expect(await handlersRunBy('node_modules/.bin/conn3x-playbook', folder)).to.deep.equal(['Restart']);
  });
});
