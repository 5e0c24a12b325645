import type { Payload, ServerCall } from '../../host/payload/payload.js';
import type { Script } from '../../host/script.js';
import type { Interpreter } from './interpreter.js';

/** How one call of a module is made on the host. */
export interface Launcher {
  readonly payload: Payload;
  readonly interpreter: Interpreter | undefined;
  /** Finds the payload in `$conn3x_files`. */
  readonly script: Script;
  /** The arguments. They travel on standard input, so that no process list shows them. */
  readonly stdin: string;
  readonly server?: ServerCall;
  /** A folder on the host that only this call needs. */
  readonly temporary?: string | undefined;
}
