import { homedir } from 'node:os';

/** A leading `~` stands for the operator's home. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=\/|$)/, homedir);
}
