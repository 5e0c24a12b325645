import { existsSync, readFileSync } from 'node:fs';

/** Names this process. Its start time tells it from a later one with the same id. */
export function ownMark(): string {
  return markOf(process.pid) ?? String(process.pid);
}

export function isAtWork(mark: string): boolean {
  const pid = Number.parseInt(mark, 10);
  return pid > 0 && markOf(pid) === mark;
}

function markOf(pid: number): string | undefined {
  try {
    if (!existsSync('/proc/self/stat')) return process.kill(pid, 0) && String(pid);
    // The fields after the program's name start with the state, and the twentieth is the start time.
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
      .replace(/^.*\) /s, '')
      .split(' ');
    return fields[0] === 'Z' ? undefined : `${pid}-${fields[19]}`;
  } catch {
    return undefined;
  }
}
