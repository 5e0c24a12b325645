import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PLAYBOOK_COMMAND, temporaryFolder } from '../../test/support/project.js';

export interface Measurement {
  readonly seconds: number;
  /** The peak of the controller's largest process. */
  readonly megabytes: number;
}

export interface Run extends Measurement {
  /** The lines of the recap that were as expected. */
  readonly recap: string;
  /** User and system, with the processes that it waited for. */
  readonly processorSeconds: number;
}

export interface Options {
  readonly runs: number;
  /** `ansible-playbook` of ansible-core 2.20. */
  readonly reference: string;
  /** A checkout of geerlingguy/ansible-role-nginx. */
  readonly role: string | undefined;
  /** A checkout of spantaleev/matrix-docker-ansible-deploy, with its roles. */
  readonly repository: string | undefined;
  /** `conn3x-playbook` of the last release. */
  readonly release: string | undefined;
}

/** One line of the report. */
export interface Figure {
  readonly work: string;
  readonly measured: string;
  readonly ratio: number;
  /** The ratio must be at least the first, or at most the second. */
  readonly target: { readonly atLeast: number } | { readonly atMost: number } | undefined;
}

export const CONN3X = PLAYBOOK_COMMAND;

export const MITOGEN = [
  'env',
  'ANSIBLE_STRATEGY=mitogen_linear',
  'ANSIBLE_STRATEGY_PLUGINS=/usr/lib/python3/dist-packages/ansible_mitogen/plugins/strategy',
  '/usr/bin/ansible-playbook',
];

/** Runs a command that must succeed. With `recap`, each of `hosts` lines of the recap must match it. */
export function measure(command: readonly string[], expected?: { recap: RegExp; hosts: number }): Run {
  const folder = temporaryFolder();
  const usage = join(folder, 'usage');
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync('/usr/bin/time', ['-f', '%M %U %S', '-o', usage, ...command], {
    // Node reads extra certificates as it starts, which would pad both sides of the ratio to `node -e 0`.
    env: {
      ...process.env,
      ANSIBLE_PIPELINING: '1',
      CONN3X_ANSIBLE_VERSION: '2.20.3',
      CONN3X_STATE_DIR: join(folder, 'state'),
      NODE_EXTRA_CA_CERTS: undefined,
    },
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const seconds = (performance.now() - started) / 1000;
  const matching = expected && stdout.split('\n').filter((line) => expected.recap.test(line));
  if (status !== 0 || matching?.length !== expected?.hosts) {
    throw new Error(`${command.join(' ')} exited with ${status}\n${stdout.slice(-2000)}${stderr.slice(-2000)}`);
  }
  const [kilobytes = NaN, user = NaN, system = NaN] = readFileSync(usage, 'utf8').split(' ').map(Number);
  return { seconds, megabytes: kilobytes / 1024, processorSeconds: user + system, recap: matching?.join('\n') ?? '' };
}

export function inProcessorTime({ processorSeconds, megabytes }: Run): Measurement {
  return { seconds: processorSeconds, megabytes };
}

/** Takes turns between the works, so that a change in the machine's speed falls on all of them. */
export function medians<Name extends string>(
  runs: number,
  works: Record<Name, () => Measurement>,
): (name: Name) => Measurement {
  const entries = Object.entries<() => Measurement>(works);
  const rounds = Array.from({ length: runs }, () => new Map(entries.map(([name, work]) => [name, work()])));
  return (name) => {
    const middle = (key: keyof Measurement): number =>
      rounds.map((round) => round.get(name)?.[key] ?? NaN).toSorted((left, right) => left - right)[runs >> 1] ?? NaN;
    return { seconds: middle('seconds'), megabytes: middle('megabytes') };
  };
}

export function time({ seconds }: Measurement): string {
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toPrecision(3)} s`;
}

export function faster(work: string, ours: Measurement, peer: string, theirs: Measurement, atLeast?: number): Figure {
  const measured = `${time(ours)}; ${peer} ${time(theirs)}`;
  return { work, measured, ratio: theirs.seconds / ours.seconds, target: atLeast ? { atLeast } : undefined };
}

export function slower(work: string, ours: Measurement, base: string, theirs: Measurement, atMost: number): Figure {
  return {
    work,
    measured: `${time(ours)}; ${base} ${time(theirs)}`,
    ratio: ours.seconds / theirs.seconds,
    target: { atMost },
  };
}
