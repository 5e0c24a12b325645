import { fileURLToPath } from 'node:url';
import { ModuleHost } from '../../support/module.js';
import { temporaryFolder } from '../../support/project.js';
import { replay } from '../../support/scenario/replay.js';
import { startWebSite } from '../../support/web-site.js';

describe('ansible-core’s answers are given', () => {
  const host = new ModuleHost();
  let site: Awaited<ReturnType<typeof startWebSite>>;
  before(async () => (site = await startWebSite()));
  after(() => Promise.all([host.close(), site.close()]));

  for (const name of ['get-url', 'uri', 'git', 'synchronize']) {
    it(`to ${name}.yml`, async () => {
      const path = fileURLToPath(new URL(`scenarios/${name}.yml`, import.meta.url));
      await replay(path, host, { variables: { ...site.variables, dir: temporaryFolder() } });
    }).timeout(120_000);
  }
});
