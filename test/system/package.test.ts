import { cpSync, readdirSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Ajv } from 'ajv';
import { expect } from 'chai';
import { handlersRun, Project, ROOT, start, temporaryFolder } from '../support/project.js';
import { makeKey, Sshd } from '../support/sshd.js';

const COMMANDS = ['conn3x', 'conn3x-inventory', 'conn3x-playbook', 'conn3x-test', 'conn3x-vault'];
const INSTALL = ['npm', 'install', '--no-audit', '--no-fund', '--prefer-offline'];
const PLAY = ['-i', 'inventory', 'site.yml'];

const SITE = `
- hosts: h1
  gather_facts: false
  tasks: [{name: Configure, command: "true", notify: Restart}]
  handlers: [{name: Restart, command: "true"}]
`;

// Each of these needs a package that the commands do not bundle, and load when it is first used.
const ON_DEMAND = `
- hosts: h1
  gather_facts: false
  tasks:
    - name: 幅
      assert:
        that:
          - "{'a': 1} | json_query('a') == 1"
          - "'a\\n1' | community.general.from_csv == [{'a': '1'}]"
          - "'&lt;' | striptags == '<'"
          - "'x' | password_hash('bcrypt', rounds=4) is match('.2b.04')"
          - "'€' | b64encode(encoding='cp1252') == 'gA=='"
`;

async function run(argv: string[], cwd: string) {
  // Under `npm run`, these would point the inner npm at this checkout, and lend it the checkout's tools.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|config_(local_)?prefix)/.test(name)),
  );
  env.PATH = env.PATH.split(':')
    .filter((folder) => !folder.endsWith('node_modules/.bin'))
    .join(':');
  return start(argv, { cwd, env }).done;
}

async function succeed(argv: string[], cwd: string) {
  const { code, stdout, stderr } = await run(argv, cwd);
  expect(code, `${argv.join(' ')}\n${stdout}${stderr}`).to.equal(0);
  return stdout;
}

/** The working tree as a new repository. Packing builds, and other tests are using this checkout's build. */
async function freshRepository() {
  const folder = temporaryFolder();
  const filter = (path: string) => !['.git', 'node_modules', 'dist'].includes(relative(ROOT, path));
  cpSync(ROOT, folder, { recursive: true, verbatimSymlinks: true, filter });
  const git = ['git', '-c', 'user.name=test', '-c', 'user.email=test@example.org', '-c', 'commit.gpgSign=false'];
  for (const words of ['init -q', 'add -A', 'commit -q -m test', 'clean -qfdx']) {
    await succeed([...git, ...words.split(' ')], folder);
  }
  return folder;
}

async function expectCommandsWork(bin: string) {
  const { folder } = new Project({ 'site.yml': SITE });
  expect(handlersRun(await succeed([join(bin, 'conn3x-playbook'), ...PLAY], folder))).to.deep.equal(['Restart']);
  for (const command of COMMANDS) expect(await succeed([join(bin, command), '--help'], folder)).to.include('Examples');
}

describe('the package', function () {
  this.timeout(10 * 60_000);
  let repository: string;
  let tarball: string;

  before(async () => {
    repository = await freshRepository();
    tarball = join(repository, (await succeed(['npm', 'pack', '--silent'], repository)).trim());
  });

  const SOURCES = { 'its tarball': () => tarball, 'a git URL': () => `git+file://${repository}` };
  for (const [name, source] of Object.entries(SOURCES)) {
    it(`installs from ${name} into an empty folder`, async () => {
      const folder = temporaryFolder();
      await succeed([...INSTALL, '--prefix', folder, source()], folder);

      await expectCommandsWork(join(folder, 'node_modules/.bin'));
    });

    it(`installs from ${name} with --global`, async () => {
      const prefix = temporaryFolder();
      // Without the flag, npm links its temporary clone into the prefix, and then removes the clone.
      const flags = source().startsWith('git+') ? ['--install-links'] : [];
      await succeed([...INSTALL, '--global', '--prefix', prefix, ...flags, source()], prefix);

      expect(readdirSync(join(prefix, 'bin'))).to.deep.equal(COMMANDS);
      await expectCommandsWork(join(prefix, 'bin'));
    });
  }

  describe('once installed', () => {
    const project = new Project({ 'site.yml': SITE, 'package.json': '{"type": "module"}' });
    const installed = project.path('node_modules/conn3x');
    const playbook = (...args: string[]) => succeed(['node_modules/.bin/conn3x-playbook', ...args], project.folder);
    const example = (...args: string[]) => succeed([process.execPath, 'list-changes.js', ...args], project.folder);
    const typeCheck = (file: string) => {
      const flags = '--noEmit --strict --checkJs --module nodenext --target es2022 --types node'.split(' ');
      const nodeTypes = ['--typeRoots', join(ROOT, 'node_modules/@types')];
      return run([join(ROOT, 'node_modules/.bin/tsc'), ...flags, ...nodeTypes, file], project.folder);
    };

    before(async () => {
      await succeed([...INSTALL, tarball], project.folder);
      cpSync(join(installed, 'examples/list-changes.js'), project.path('list-changes.js'));
    });

    it('holds the licence and the manual, and no sources, tests or fixtures', () => {
      expect(readdirSync(installed).filter((name) => name !== 'node_modules')).to.have.members(
        'CHANGELOG.md CONTRIBUTING.md LICENSE README.md ansible-compat.md dist docs examples libexec package.json schemas'.split(
          ' ',
        ),
      );
      expect(project.read('node_modules/conn3x/LICENSE')).to.include('MIT');
      expect(statSync(join(installed, 'libexec/askpass.js')).mode & 0o111).to.equal(0o111);
    });

    it('has an example of the library that compiles and runs', async () => {
      expect(await typeCheck('list-changes.js')).to.include({ code: 0, stdout: '' });
      expect(await example()).to.equal('h1: Configure\nh1: Restart\n');
    });

    it('has types that catch a misspelt option and a misspelt field of an event', async () => {
      const right = project.read('list-changes.js');
      project.write({
        'option.ts': right.replace('inventory: [', 'inventroy: ['),
        'field.ts': right.replace('event.task.name', 'event.task.nmae'),
      });

      expect((await typeCheck('option.ts')).stdout).to.include("'inventroy' does not exist");
      expect((await typeCheck('field.ts')).stdout).to.include("'nmae' does not exist");
    });

    it('has JSON Schemas that tell a playbook from one with a misspelt keyword', () => {
      const schemaOf = (name: string) => JSON.parse(project.read(`node_modules/conn3x/schemas/${name}.json`));
      const isPlaybook = new Ajv({ strict: false }).compile(schemaOf('playbook'));

      expect(readdirSync(join(installed, 'schemas'))).to.have.length(4);
      expect(isPlaybook([{ hosts: 'all', durable_handlers: true, tasks: [{ ping: null }] }])).to.equal(true);
      expect(isPlaybook([{ hosts: 'all', durable_handler: true }])).to.equal(false);
    });

    it('finds the packages that it loads on demand', async () => {
      project.write({ 'on-demand.yml': ON_DEMAND, 'hosts.toml': '[all.hosts.h1]\nansible_connection = "local"\n' });

      expect(await playbook('-i', 'hosts.toml', 'on-demand.yml')).to.include('All assertions passed');
      await example('hosts.toml', 'on-demand.yml');
    });

    it('reads what its vault command wrote', async () => {
      project.write({ 'secret.yml': SITE, password: 'open sesame\n' });
      const password = ['--vault-password-file', 'password'];
      await succeed(['node_modules/.bin/conn3x-vault', 'encrypt', ...password, 'secret.yml'], project.folder);

      expect(project.read('secret.yml')).to.match(/^\$ANSIBLE_VAULT;/);
      expect(handlersRun(await playbook('-i', 'inventory', ...password, 'secret.yml'))).to.deep.equal(['Restart']);
    });

    describe('over SSH', () => {
      let sshd: Sshd;
      before(async () => {
        sshd = await Sshd.start();
        sshd.authorize(makeKey(project.path('key'), { passphrase: 'sesame' }));
      });
      after(() => sshd.stop());

      // The system's ssh gets the key's passphrase from libexec/askpass.js.
      for (const [client, sshArguments] of Object.entries({ 'built-in client': '', "system's ssh": '-4' })) {
        it(`logs in with the ${client}, from the command and from the library`, async () => {
          const key = `ansible_ssh_private_key_file=${project.path('key')} ansible_private_key_passphrase=sesame`;
          project.write({ remote: `${sshd.inventoryLine('h1', { sshArguments })} ${key}\n` });
          const stdout = await playbook('-vvv', '-i', 'remote', 'site.yml');

          expect(stdout).to.include(`with the ${client}`);
          expect(handlersRun(stdout)).to.deep.equal(['Restart']);
          expect(await example('remote')).to.equal('h1: Configure\nh1: Restart\n');
        });
      }
    });
  });
});
