import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect } from 'chai';
import { Project } from '../support/project.js';
import { eventually, play, SITE, VERSIONS, withCore } from './cores.js';

const TOUCHES = play('all', 'copy: dest=touched content=x');

const inventoryPlugin = (body: string) =>
  `import time\nfrom ansible.plugins.inventory import BaseInventoryPlugin\nclass InventoryModule(BaseInventoryPlugin):\n    NAME = "own"\n    def parse(self, inventory, loader, path, cache=True):\n        ${body}\n`;

const INSTANCES = `<DescribeInstancesResponse xmlns="http://ec2.amazonaws.com/doc/2016-11-15/"><reservationSet><item>
  <reservationId>r-1</reservationId><ownerId>1</ownerId><instancesSet><item>
  <instanceId>i-1</instanceId><privateDnsName>node1.test</privateDnsName><launchTime>2024-05-06T07:08:09.000Z</launchTime>
  <placement><availabilityZone>eu-west-1a</availabilityZone></placement><instanceState><name>running</name></instanceState>
  <tagSet><item><key>Role</key><value>web</value></item></tagSet>
  </item></instancesSet></item></reservationSet></DescribeInstancesResponse>`;

describe('inventory plugins', () => {
  it('one that is not installed ends the run, and says what to install', async () => {
    const project = new Project({ 'site.yml': TOUCHES, 'cloud.yml': 'plugin: acme.cloud.nowhere\n' });
    const { code, stderr } = await project.run([...SITE, '-i', 'cloud.yml']);

    expect(code).to.equal(1);
    expect(stderr).to.include('cloud.yml:1:9').and.include('ansible-galaxy collection install acme.cloud');
    expect(existsSync(project.path('touched'))).to.equal(false);
  });

  it('one that fails ends the run, with its file and line [needs ansible-core]', async () => {
    const project = new Project({
      'site.yml': TOUCHES,
      'own.yml': 'plugin: own\n',
      'inventory_plugins/own.py': inventoryPlugin('raise OSError("no route")'),
    });
    const { code, stderr } = await project.run([...SITE, '-i', 'own.yml']);

    expect(code).to.equal(1);
    expect(stderr).to.include('OSError: no route (inventory_plugins/own.py:6)').and.not.include('Traceback');
    expect(existsSync(project.path('touched'))).to.equal(false);
  });

  it('one that hangs is ended by Ctrl-C [needs ansible-core]', async () => {
    const project = new Project({
      'site.yml': TOUCHES,
      'own.yml': 'plugin: own\n',
      'inventory_plugins/own.py': inventoryPlugin('open("begun", "w"); time.sleep(600)'),
    });
    const { child, done } = project.start(['-i', 'own.yml', 'site.yml']);
    await eventually(() => existsSync(project.path('begun')));
    child.kill('SIGINT');

    expect((await done).code).to.equal(99);
  });

  it('one that enable_plugins names is asked about each source, and again at a refresh [needs ansible-core]', async () => {
    const project = new Project({
      'site.yml': play(
        'localhost',
        'copy: dest=rack content=two',
        'meta: refresh_inventory',
        'debug: msg={{ groups.all | join(",") }}',
      ),
      rack: 'one',
      'ansible.cfg': '[inventory]\nenable_plugins = own, ini\n',
      'inventory_plugins/own.py': `${inventoryPlugin('inventory.add_host(open(path).read())')}    def verify_file(self, path):\n        return path.endswith("rack")\n`,
    });

    expect((await project.run(['-i', 'rack', ...SITE])).stdout).to.include('"msg": "two,h1,h2,h3"');
  });

  it('aws_ec2 lists the instances of a mock of EC2 [needs ansible and boto3]', async () => {
    const server = createServer((_, response) => response.end(INSTANCES));
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    const project = new Project({
      'site.yml': play(
        'role_web',
        'debug: msg="{{ inventory_hostname }} {{ launch_time.year }} {{ placement.region }}"',
      ),
      'mock.aws_ec2.yml': `plugin: amazon.aws.aws_ec2\nregions: [eu-west-1]\naws_access_key: mock\naws_secret_key: mock\nkeyed_groups: [{key: tags.Role, prefix: role}]\n`,
      // This version of the plugin has no setting for the endpoint, but botocore reads its table of them from here.
      'aws/endpoints.json': JSON.stringify({
        version: 3,
        partitions: [
          {
            partition: 'aws',
            dnsSuffix: 'invalid',
            regionRegex: '.*',
            regions: { 'eu-west-1': {} },
            services: {
              ec2: {
                endpoints: {
                  'eu-west-1': {
                    hostname: `127.0.0.1:${(server.address() as AddressInfo).port}`,
                    protocols: ['http'],
                    signatureVersions: ['v4'],
                  },
                },
              },
            },
          },
        ],
      }),
    });
    const proxy = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const env = {
      AWS_DATA_PATH: project.path('aws'),
      AWS_EC2_METADATA_DISABLED: 'true',
      http_proxy: proxy,
      https_proxy: proxy,
    };
    const { stdout, stderr } = await project
      .run(['-i', 'mock.aws_ec2.yml', 'site.yml'], { env })
      .finally(() => server.close());

    expect(stdout, stderr).to.include('"msg": "node1.test 2024 eu-west-1"');
  });
});

describe('vars plugins', () => {
  it('one that is enabled and not there ends the run [needs ansible-core]', async () => {
    const project = new Project({ 'site.yml': TOUCHES });
    const { code, stderr } = await project.run(SITE, {
      env: { ANSIBLE_VARS_ENABLED: 'host_group_vars,acme.tools.secrets' },
    });

    expect(code).to.equal(4);
    expect(stderr).to.include("there is no vars plugin named 'acme.tools.secrets'");
    expect(existsSync(project.path('touched'))).to.equal(false);
  });

  for (const version of VERSIONS) {
    it(`SOPS decrypts group_vars, under ${version} [needs ansible, sops and age]`, async () => {
      const project = new Project({
        'site.yml': play('h1', 'copy: {dest: out, content: "{{ password }} {{ port + 1 }} {{ greeting }}"}'),
        'group_vars/web.yml': 'password: plain\n',
        'group_vars/web.sops.yml': 'password: hunter2\nport: 5432\ngreeting: "hello {{ inventory_hostname }}"\n',
        'ansible.cfg': '[defaults]\nvars_plugins_enabled = host_group_vars,community.sops.sops\n',
      });
      const run = (...[program, ...args]: string[]) =>
        execFileSync(program, args, { cwd: project.folder, encoding: 'utf8', stdio: 'pipe' });
      run('age-keygen', '-o', 'key');
      run('sops', '--encrypt', '--in-place', '--age', run('age-keygen', '-y', 'key').trim(), 'group_vars/web.sops.yml');
      const env = { ...withCore(version), SOPS_DISABLE_VERSION_CHECK: '1' };

      const locked = await project.run(SITE, { env });
      expect(locked.code).to.equal(4);
      expect(locked.stderr).to.include('the vars plugin "community.sops.sops" failed for web');

      const { stderr } = await project.run(SITE, { env: { ...env, SOPS_AGE_KEY_FILE: project.path('key') } });
      expect(project.read('group_vars/web.sops.yml')).not.to.include('hunter2');
      // Debian's community.sops is too old to mark its text as trusted, so ansible-core 2.20 takes it for data.
      const name = version === '2.14' ? 'h1' : '{{ inventory_hostname }}';
      expect(project.read('out'), stderr).to.equal(`hunter2 5433 hello ${name}`);
    });
  }
});
