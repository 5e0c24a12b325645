import { resolve } from 'node:path';
import { createNetwork, IMAGES, startContainer } from '../../test/support/lab/index.js';
import { Project } from '../../test/support/project.js';
import { CONN3X, faster, measure, medians, type Figure, type Measurement, type Options } from './measure.js';

/** The nginx role, converged, over SSH with `become` in a systemd container. */
export async function publicRole({ runs, reference, role }: Options): Promise<Figure[]> {
  if (role === undefined) throw new Error('the part "role" needs --role, a checkout of geerlingguy/ansible-role-nginx');
  const network = await createNetwork();
  const node = await startContainer({ network, image: IMAGES.python });
  try {
    const vars = {
      nginx_remove_default_vhost: true,
      nginx_vhosts: [{ listen: '80', server_name: 'app.test', root: '/var/www/html' }],
    };
    const site = JSON.stringify([{ hosts: 'node', become: true, vars, roles: [resolve(role)] }]);
    const project = new Project({ 'site.yml': site, inventory: node.inventoryLine('node') });
    const run = (tool: readonly string[], recap = / changed=0 /): Measurement =>
      measure([...network.prefix, ...tool, '-i', project.path('inventory'), project.path('site.yml')], {
        recap,
        hosts: 1,
      });
    run(CONN3X, / failed=0 /);
    const of = medians(runs, { ours: () => run(CONN3X), peer: () => run([reference]) });
    return [faster('The public nginx role, converged, in a container', of('ours'), 'Ansible', of('peer'), 10)];
  } finally {
    await node.remove();
    await network.remove();
  }
}
