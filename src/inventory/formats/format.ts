import type { Position } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import type { InventoryContext } from '../context.js';
import type { Graph } from '../graph.js';

/** What Ansible calls an inventory plugin. */
export interface Format {
  /** Whether its sources are files, and not text given in the place of one. */
  readonly readsFiles: boolean;
  /** What it accepts can be nothing else, so no other format is tried after its fault. */
  readonly isCertain?: boolean;
  accepts(source: string, context: InventoryContext): boolean;
  /** Throws a `UserError` if it cannot. */
  read(source: string, graph: Graph, context: InventoryContext): void;
}

/** The source was hardly meant as this format, so another format's fault explains more. */
export class NotThisFormat extends UserError {}

/** Unlike other faults of a source it ends the run, since hosts would go on with wrong values. */
export class FatalFault extends UserError {}

/** Gives `position` to a fault of `step` that has none. */
export function at<T>(position: Position | undefined, step: () => T): T {
  try {
    return step();
  } catch (error) {
    if (error instanceof UserError) error.position ??= position;
    throw error;
  }
}
