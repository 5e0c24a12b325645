import { expect } from 'chai';
import { Project } from '../support/project.js';

describe('a bug', () => {
  it('ends the run with 250, and a trace that names the source and not the bundle', async () => {
    const project = new Project({
      'site.yml': '[{hosts: h1, gather_facts: false, tasks: [{debug: {msg: hello}}]}]',
      'break.cjs': 'process.stdout.write = () => { throw new TypeError("planted"); };',
    });

    const { code, stderr } = await project.run(undefined, { env: { NODE_OPTIONS: '--require ./break.cjs' } });

    expect(code).to.equal(250);
    expect(stderr).to.match(/TypeError: planted[^]*src\/report\/output\.ts:\d+/);
    expect(stderr).to.not.include('bundle.js');
  });
});
