import { userInfo } from 'node:os';

/** Who runs the command. In a container that is often a number with no name. */
export function operatorName(): string {
  try {
    return userInfo().username;
  } catch {
    return `uid=${process.getuid?.()}`;
  }
}
