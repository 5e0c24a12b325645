import type { ItemCall, TaskEnd } from '../contract.js';

/** Keeps one kind of record in step with one task on one host. */
export interface TaskHooks {
  /** Before the first change of an item, or before the item where its change cannot be foreseen. */
  beforeChange?(call: ItemCall): Promise<void>;
  afterItem?(call: ItemCall, end: TaskEnd): Promise<void>;
  afterTask?(end: TaskEnd): Promise<void>;
}
