import type { Settings } from '../../config/settings.js';
import { UsageError } from '../main.js';
import type { VaultCommandLine } from './flags.js';
import type { Passwords } from './passwords.js';

/** What an action is given. */
export interface VaultRequest {
  readonly operands: readonly string[];
  readonly line: VaultCommandLine;
  readonly settings: Settings;
  readonly passwords: Passwords;
}

/** Tells a person at a terminal, and keeps quiet in a script. */
export function tell({ line }: VaultRequest, message: string): void {
  if (process.stdout.isTTY || line.has('verbose')) process.stderr.write(`${message}\n`);
}

export function requireFiles({ operands }: VaultRequest): readonly string[] {
  if (operands.length === 0) throw new UsageError('name a file');
  return operands;
}
