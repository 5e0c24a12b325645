import type { EngineName } from '../request.js';

const BEST_SHELL = 'command -v bash >/dev/null && exec bash; exec sh';

/** The command that opens a shell in a container. */
export function shellCommand(engine: EngineName, container: string, hasTerminal: boolean): string[] {
  return [engine, 'exec', '--interactive', ...(hasTerminal ? ['--tty'] : []), '--', container, 'sh', '-c', BEST_SHELL];
}
