import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

/** Kills a process and its descendants. Each is stopped first, so that it starts no other meanwhile. */
export function killTree(root: number): void {
  const stopped = new Set<number>();
  for (let found = [root]; found.length > 0;) {
    for (const pid of found) {
      send(pid, 'SIGSTOP');
      stopped.add(pid);
    }
    found = parentsByPid().flatMap(([pid, parent]) => (stopped.has(parent) && !stopped.has(pid) ? pid : []));
  }
  for (const pid of stopped) send(pid, 'SIGKILL');
}

function parentsByPid(): (readonly [pid: number, parent: number])[] {
  if (process.platform === 'linux') {
    return readdirSync('/proc')
      .filter((name) => /^\d+$/.test(name))
      .map((name) => [Number(name), parentOf(name)]);
  }
  const listing = spawnSync('/bin/ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8' }).stdout;
  return Array.from(listing.matchAll(/(\d+) +(\d+)/g), ([, pid, parent]) => [Number(pid), Number(parent)]);
}

function parentOf(pid: string): number {
  try {
    return Number(/.*\) \S (\d+)/s.exec(readFileSync(`/proc/${pid}/stat`, 'latin1'))?.[1]);
  } catch {
    // It has ended since the listing.
    return NaN;
  }
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended, or belongs to another user.
  }
}
