import type { Module } from './module.js';

/** A native module in its subject's list. Its code is loaded when a task first calls it. */
export interface ModuleEntry {
  /** The qualified name. Its last part is the short name. */
  readonly name: string;
  /** Other qualified names. */
  readonly aliases?: readonly string[];
  /** Text after the module's name is a command line, in which only a few `key=value` words are arguments. */
  readonly takesCommandLine?: boolean;
  /** Under `linear` it runs for the first host only, as `add_host` and `pause` do. */
  readonly runsOnce?: boolean;
  /** It may cut off the run that calls it, and a boot shows that it was done. */
  readonly reboots?: boolean;
  /** It works on the controller alone, as `debug` does. */
  readonly needsNoHost?: boolean;
  /** Its change is made by the controller, and not by the host's shell. */
  readonly changesFromController?: boolean;
  /** Its inspection is quick and only reads, so it may be made before its turn. */
  readonly inspectsAhead?: boolean;
  load(): Promise<Module>;
}
