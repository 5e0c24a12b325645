import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { PODMAN_ENV, startContainer } from '../../support/lab/index.js';
import { ModuleHost } from '../../support/module.js';
import { replay } from '../../support/scenario/replay.js';

const FOLDER = fileURLToPath(new URL('scenarios/', import.meta.url));
const NEED_SYSTEMD = ['hostname.yml', 'systemd-alias.yml', 'timezone.yml'];

describe('on a host without Python, ansible-core’s answers are given', () => {
  before(() => Object.assign(process.env, PODMAN_ENV));

  for (const name of readdirSync(FOLDER).filter((file) => file.endsWith('.yml'))) {
    it(`to ${name}`, async () => {
      const init = NEED_SYSTEMD.includes(name) ? undefined : ['sleep', 'infinity'];
      const node = await startContainer({ init, podmanOptions: ['--hostname=node'] });
      const host = new ModuleHost({ ansible_connection: 'podman', ansible_host: node.name });
      try {
        await replay(FOLDER + name, host);
      } finally {
        await host.close();
        await node.remove();
      }
    });
  }
});
