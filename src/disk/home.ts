import { homedir } from 'node:os';

/** A leading `~` stands for the operator's home, which is `HOME` in the run's environment. */
export function expandHome(path: string, env: Readonly<Record<string, string | undefined>>): string {
  return path.replace(/^~(?=\/|$)/, () => env['HOME'] || homedir());
}
