import { Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect } from 'chai';
import { loadSettings } from '../../src/config/settings.js';
import { Output } from '../../src/report/output.js';
import { runPlaybooks } from '../../src/run/run-playbooks.js';
import { Project } from '../support/project.js';

/** Takes each write only when it is told to. */
function slowReader() {
  const writes: string[] = [];
  const waiting: (() => void)[] = [];
  const stream = new Writable({
    write(chunk, _encoding, done) {
      writes.push(String(chunk));
      waiting.push(done);
    },
  });
  return { stream, writes, take: () => waiting.shift()?.() };
}

describe('output', () => {
  it('goes out in one write for each turn of the event loop', async () => {
    const { stream, writes } = slowReader();
    const output = new Output(stream);
    for (let line = 0; line < 1000; line++) output.write('line\n');
    await nextTurn();
    expect(writes).to.deep.equal(['line\n'.repeat(1000)]);
  });

  it('asks the run to wait while the reader is far behind, and no longer', async () => {
    const { stream, take } = slowReader();
    const output = new Output(stream);
    output.write('x'.repeat(2_000_000));
    const waiting = output.drained();
    expect(waiting).to.be.instanceOf(Promise);
    take();
    await waiting;
    expect(output.drained()).to.equal(undefined);
  });

  for (const strategy of ['linear', 'free']) {
    it(`that is not read holds up the next task under ${strategy}`, async () => {
      const site = `- {hosts: h1, gather_facts: false, strategy: ${strategy}, tasks: [debug: , debug: ]}`;
      const project = new Project({ 'site.yml': site });
      const flags = { inventory: [project.path('inventory')] };
      const seen: string[] = [];
      let backlog: Promise<void> | undefined;
      await runPlaybooks({
        playbooks: [project.path('site.yml')],
        settings: loadSettings({ flags, env: {}, cwd: project.folder, warn: () => {} }),
        drained: () => backlog,
        onEvent({ kind }) {
          if (kind === 'host-start') seen.push('start');
          if (kind === 'host-result') backlog ??= nextTurn().then(() => void seen.push('read'));
        },
      });
      expect(seen).to.deep.equal(['start', 'read', 'start']);
    });
  }
});
