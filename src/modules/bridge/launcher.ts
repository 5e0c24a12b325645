import type { Script } from '../../host/script.js';
import type { Parcel } from './delivery.js';
import type { Interpreter } from './interpreter.js';

/** How one call of a module is made on the host. */
export interface Launcher {
  readonly parcel: Parcel;
  readonly interpreter: Interpreter | undefined;
  /** Finds the parcel in `$conn3x_files`. */
  readonly script: Script;
  /** The arguments. They travel on standard input, so that no process list shows them. */
  readonly stdin: string;
}
