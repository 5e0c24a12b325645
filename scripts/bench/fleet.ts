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
    plain: () => rollOut([...CONN3X, '--no-durable-handlers'], CONVERGED),
  });
  return [
    faster('Converged rollout, 10 hosts', ours('converged'), 'Mitogen', peers('converged'), 20),
    faster('The same', ours('converged'), 'Ansible, one run,', rollOut([reference], CONVERGED)),
    faster('First run of it', ours('first'), 'Mitogen', peers('first'), 10),
    slower('Converged', ours('converged'), 'with `--no-durable-handlers`', ours('plain'), 1.15),
  ];
}

function distant(): Figure[] {
  rollOut(CONN3X, FIRST);
  const of = medians(runs, { ours: () => rollOut(CONN3X, CONVERGED), peer: () => rollOut(MITOGEN, CONVERGED) });
  return [faster('Converged, over 40 ms links', of('ours'), 'Mitogen', of('peer'), 7)];
}

function defaultForks(): Figure[] {
  const withFlags = (flags: string[], recap = CONVERGED): Measurement => rollOut(CONN3X, recap, { hosts: 50, flags });
  withFlags(['-f', '50'], FIRST);
  const of = medians(runs, { unset: () => withFlags([]), wide: () => withFlags(['-f', '50']) });
  return [slower('Converged, 50 hosts over 80 ms links, no `-f`', of('unset'), '`-f 50`', of('wide'), 1.4)];
}

/** Both tools run the collection modules of Debian's `ansible`. */
function bridged(): Figure[] {
  const files = ['-f', '10', '-i', join(fleet, 'inventory'), join(ROOT, 'bench/bridged.yml')];
  const ours = [
    'env',
    'CONN3X_ANSIBLE_CORE=/usr',
    'ANSIBLE_COLLECTIONS_PATH=/usr/lib/python3/dist-packages',
    ...CONN3X,
  ];
  const run = (tool: readonly string[], recap = /: ok=4 +changed=0 /): Measurement =>
    measure([...tool, ...files], { recap, hosts: 10 });
  run(ours, / failed=0 /);
  const of = medians(runs, { ours: () => run(ours), peer: () => run(MITOGEN) });
  return [faster('Collection modules, converged, 10 hosts', of('ours'), 'Mitogen', of('peer'), 2.5)];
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

console.log(JSON.stringify(new Map(Object.entries({ nearby, distant, defaultForks, bridged, large })).get(part)?.()));
