// Records ansible-core's answers to scenarios: tsx test/support/scenario/record.ts ANSIBLE_PLAYBOOK SCENARIO.yml...
// Those under test/system run in a new container each. The others run on this machine, in a temporary folder.
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createNetwork, IMAGES, startContainer } from '../lab/index.js';
import { start, temporaryFolder } from '../project.js';
import { startWebSite } from '../web-site.js';
import { answersPath, comparable, readSteps } from './scenario.js';

const [ansible, ...paths] = process.argv.slice(2);
for (const path of paths.map((given) => resolve(given))) {
  await (path.includes('/test/system/') ? inContainer(path) : onThisMachine(path));
}

async function inContainer(path: string) {
  const network = await createNetwork();
  const node = await startContainer({ image: IMAGES.python, network, podmanOptions: ['--hostname=node'] });
  try {
    await record(path, `${node.inventoryLine('node', 'root')} ansible_python_interpreter=python3`, {}, network.prefix);
  } finally {
    await node.remove();
    await network.remove();
  }
}

async function onThisMachine(path: string) {
  const site = await startWebSite();
  try {
    const inventory = 'node ansible_connection=local ansible_python_interpreter={{ansible_playbook_python}}';
    await record(path, inventory, { ...site.variables, dir: temporaryFolder() });
  } finally {
    await site.close();
  }
}

async function record(path: string, inventory: string, vars: Record<string, string>, prefix: readonly string[] = []) {
  const cwd = temporaryFolder();
  const play = { hosts: 'all', gather_facts: false, ignore_errors: true, vars, tasks: [{ import_tasks: path }] };
  writeFileSync(join(cwd, 'inventory'), inventory);
  writeFileSync(join(cwd, 'site.yml'), JSON.stringify([play]));
  const env = { ...process.env, ANSIBLE_STDOUT_CALLBACK: 'ansible.posix.json', ANSIBLE_PIPELINING: '1' };
  const sharing = { ANSIBLE_SSH_CONTROL_PATH_DIR: cwd };
  const command = [...prefix, ansible, '--diff', '-i', 'inventory', 'site.yml'];
  const { stdout, stderr } = await start(command, { cwd, env: { ...env, ...sharing } }).done;
  if (!stdout.startsWith('{')) throw new Error(stdout + stderr);
  const { tasks } = JSON.parse(stdout).plays[0];
  const answers = readSteps(path).map((step, index) => {
    const result = tasks[index].hosts.node;
    return `${JSON.stringify(comparable(step, result, [result.diff ?? []].flat(), vars))}\n`;
  });
  writeFileSync(answersPath(path), answers.join(''));
}
