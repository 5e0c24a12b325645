import { setTimeout as delay } from 'node:timers/promises';
import type { CommandResult } from '../access.js';
import { sh, type Script } from '../script.js';

/** Runs a script in another shell of the same user. */
export type Query = (script: Script) => Promise<CommandResult>;

interface HostProcess {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
}

// macOS has no /proc, and a small container has no ps.
const LIST_PROCESSES = sh`
  if [ -r /proc/self/stat ]; then cat /proc/[0-9]*/stat; else ps -A -o pid= -o ucomm= -o state= -o ppid= -o pgid=; fi`;
const PROCESS_LINE = /^ *(\d+) (?:\(.*\)|[^(].*?) +([A-Za-z])\S* +(\d+) +(\d+)/gm;

const PAUSES_BEFORE_KILL_MS = [10, 40, 150, 300, 500];

/**
 * Ends what a shell is running: its descendants, and the process groups that they lead. A daemon that an earlier
 * command left is neither. They get a second to clean up before they are killed.
 */
export async function killCommands(shellPid: number, query: Query): Promise<void> {
  let victims = victimsAmong(await listProcesses(query), shellPid, []);
  if (victims.length > 0) await query(signal('TERM', victims));
  for (const pause of PAUSES_BEFORE_KILL_MS) {
    if (victims.length === 0) return;
    await delay(pause);
    victims = victimsAmong(await listProcesses(query), shellPid, victims);
  }
  if (victims.length > 0) await query(signal('KILL', victims));
}

/** Once a command has ended, the shell's only descendants are its relays. No shell reports a death by SIGPIPE. */
export async function killRelays(shellPid: number, query: Query): Promise<void> {
  const relays = victimsAmong(await listProcesses(query), shellPid, []);
  if (relays.length > 0) await query(signal('PIPE', relays));
}

async function listProcesses(query: Query): Promise<HostProcess[]> {
  const listing = (await query(LIST_PROCESSES)).stdout.toString();
  return [...listing.matchAll(PROCESS_LINE)]
    .filter(([, , state]) => state !== 'Z')
    .map(([, pid, , parent, group]) => ({ pid: Number(pid), parent: Number(parent), group: Number(group) }));
}

function victimsAmong(all: readonly HostProcess[], shellPid: number, earlier: readonly HostProcess[]): HostProcess[] {
  const pids = new Set(earlier.map(({ pid }) => pid));
  const belongs = ({ pid, parent, group }: HostProcess): boolean =>
    parent === shellPid || pids.has(pid) || pids.has(parent) || pids.has(group);
  for (let known = -1; known < pids.size;) {
    known = pids.size;
    for (const { pid } of all.filter(belongs)) pids.add(pid);
  }
  return all.filter(belongs);
}

function signal(name: 'TERM' | 'KILL' | 'PIPE', victims: readonly HostProcess[]): Script {
  const targets = victims.map(({ pid, group }) => String(pid === group ? -group : pid));
  return sh`for target in ${targets}; do kill -${name} "$target"; done`;
}
