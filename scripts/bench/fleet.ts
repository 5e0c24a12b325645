// Runs inside bench/with-fleet, and prints the figures of one part as JSON.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../test/support/project.js';
import {
  CONN3X,
  faster,
  measure,
  medians,
  MITOGEN,
  slower,
  time,
  type Figure,
  type Measurement,
  type Options,
} from './measure.js';

const FIRST = /: ok=26 +changed=16 +unreachable=0 +failed=0 /;
const CONVERGED = /: ok=23 +changed=0 +unreachable=0 +failed=0 /;

const [part = '', json = ''] = process.argv.slice(2);
const { runs, reference }: Options = JSON.parse(json);
const fleet = process.env['FLEET'] ?? '';
process.env['HOME'] = join(fleet, 'home');

function rollOut(tool: readonly string[], recap: RegExp, { hosts = 10, flags = ['-f', '10'] } = {}): Measurement {
  if (recap === FIRST) rmSync(join(fleet, 'hosts'), { recursive: true, force: true });
  const files = ['-i', join(fleet, 'inventory'), join(ROOT, 'bench/rollout/site.yml')];
  return measure([...tool, ...flags, ...files], { recap, hosts });
}

function nearby(): Figure[] {
  const peers = medians(runs, { first: () => rollOut(MITOGEN, FIRST), converged: () => rollOut(MITOGEN, CONVERGED) });
  const ours = medians(3 * runs, {
    first: () => rollOut(CONN3X, FIRST),
    converged: () => rollOut(CONN3X, CONVERGED),
    durable: () => rollOut([...CONN3X, '--durable-handlers'], CONVERGED),
  });
  return [
    faster('Converged rollout, 10 hosts', ours('converged'), 'Mitogen', peers('converged'), 15),
    faster('The same', ours('converged'), 'Ansible, one run,', rollOut([reference], CONVERGED)),
    faster('First run of it', ours('first'), 'Mitogen', peers('first'), 8),
    slower('Converged, with `durable_handlers`', ours('durable'), 'without', ours('converged'), 1.15),
  ];
}

function distant(): Figure[] {
  rollOut(CONN3X, FIRST);
  const of = medians(runs, { ours: () => rollOut(CONN3X, CONVERGED), peer: () => rollOut(MITOGEN, CONVERGED) });
  return [faster('Converged, over 40 ms links', of('ours'), 'Mitogen', of('peer'), 7)];
}

function large(): Figure[] {
  const tenth = medians(runs, {
    run: () => rollOut(CONN3X, FIRST, { hosts: 100, flags: ['-f', '50', '-l', 'web[0:99]'] }),
  })('run');
  const whole = rollOut(CONN3X, FIRST, { hosts: 1000, flags: ['-f', '50'] });
  const memory = `${Math.round(whole.megabytes)} MB of 500, in ${time(whole)}`;
  return [
    slower('First run on 1,000 hosts, `-f 50`, once', whole, '100 hosts', tenth, 12),
    { work: 'Its memory', measured: memory, ratio: whole.megabytes / 500, target: { atMost: 1 } },
  ];
}

console.log(JSON.stringify(new Map(Object.entries({ nearby, distant, large })).get(part)?.()));
