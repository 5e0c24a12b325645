import { statSync } from 'node:fs';

const ANY_EXECUTE_BIT = 0o111;

/** Whether a file that may hold data or print it, such as a password file or an inventory, is to be run. */
export function isProgram(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats !== undefined && stats.isFile() && (stats.mode & ANY_EXECUTE_BIT) !== 0;
}
