import type { IncludeEntry } from '../handlers/contract.js';
import type { Handler } from '../handlers/handler.js';
import type { RunningHandler } from '../handlers/host-handlers.js';
import type { Role, Task } from '../playbook/tree.js';

/** Work of the engine's own that has a place among the tasks, such as the flush at the end of a section. */
export interface InternalStep {
  readonly kind: 'internal';
  run(): Promise<void> | void;
}

/** How a host came to where it stands. */
export interface Route {
  /** Outermost first. */
  readonly includes: readonly IncludeEntry[];
  /** Inside a handler's include, that handler. */
  readonly handler: RunningHandler | undefined;
}

interface Included {
  readonly kind: 'included';
  /** The same for all hosts that include the same thing, so that they go through it together. */
  readonly ordinal: number;
  readonly body: readonly Item[];
  readonly route: Route;
}

interface Guarded {
  readonly kind: 'block';
  readonly repeats?: readonly Role[];
  readonly body: readonly Item[];
  readonly rescue: readonly Item[];
  readonly always: readonly Item[];
}

export type Stop = Task | Handler | InternalStep;
export type Item =
  Stop | Included | Guarded | { readonly kind: 'role'; readonly role: Role; readonly body: readonly Item[] };

export interface Step {
  readonly stop: Stop;
  /** Compared number by number. */
  readonly position: readonly number[];
  readonly route: Route;
}

/** What a cursor asks of its host. */
export interface StepFilter {
  stopsAt(stop: Task | Handler): boolean;
  entersRole(role: Role): boolean;
  leaveRole(role: Role): void;
}

/** A place in one list of items. Frames never change, so an older one is a place to go back to. */
interface Frame {
  readonly parent: Frame | undefined;
  readonly items: readonly Item[];
  /** -1 before the first. */
  readonly index: number;
  readonly path: readonly number[];
  readonly route: Route;
  readonly role?: Role | undefined;
  readonly guard?: { readonly block: Guarded; readonly part: Part; readonly failing: boolean } | undefined;
}

const PARTS = ['body', 'rescue', 'always'] as const;
type Part = (typeof PARTS)[number];

/** One host's walk through a play. */
export class Cursor {
  /** It has no step, but keeps its place. */
  isSuspended = false;
  /** Where the last step was taken. A failure unwinds from here, even one that another host causes. */
  private at: Frame | undefined;
  private upcoming: { readonly frame: Frame; readonly step: Step } | undefined;

  constructor(
    items: readonly Item[],
    private readonly filter: StepFilter,
  ) {
    this.restart(items);
  }

  /** The next step, or `undefined` at the end. */
  peek(): Step | undefined {
    if (this.isSuspended) return undefined;
    if (this.upcoming === undefined && this.at !== undefined) this.upcoming = this.findAfter(this.at);
    return this.upcoming?.step;
  }

  take(): void {
    this.moveTo(this.upcoming?.frame);
  }

  /** Goes through these items, and then on from the step last taken. */
  enter(items: readonly Item[]): void {
    if (this.at) this.moveTo(inside(this.at, items, [...this.at.path, this.at.index]));
  }

  /** Whether a failure of the step last taken would come to a `rescue`. */
  get isRescuable(): boolean {
    for (let frame = this.at; frame; frame = frame.parent) {
      if (frame.guard?.part === 'body' && this.stopsIn(frame.guard.block.rescue)) return true;
    }
    return false;
  }

  fail(): void {
    this.moveTo(this.unwound(this.at));
  }

  forgetFailure(): void {
    const cleared = (frame: Frame | undefined): Frame | undefined =>
      frame && { ...frame, parent: cleared(frame.parent), guard: frame.guard && { ...frame.guard, failing: false } };
    this.moveTo(cleared(this.at));
  }

  endRole(): void {
    let frame = this.at;
    let failing = false;
    for (; frame && !frame.role; frame = frame.parent) failing ||= frame.guard?.failing === true;
    this.moveTo(failing ? this.unwound(frame) : frame && { ...frame, index: frame.items.length });
  }

  /** Forgets the way so far, and goes through only these. */
  restart(items: readonly Item[]): void {
    this.moveTo(inside(undefined, items, []));
  }

  private moveTo(frame: Frame | undefined): void {
    this.at = frame;
    this.upcoming = undefined;
  }

  private findAfter(start: Frame): { frame: Frame; step: Step } | undefined {
    for (let from: Frame | undefined = start; from;) {
      const index = this.nextIndex(from);
      const item: Item | undefined = from.items[index];
      const frame: Frame = { ...from, index };
      if (item === undefined) from = this.left(frame);
      else if (item.kind === 'block') from = inPart(frame, item, 'body', false);
      else if (item.kind === 'role') from = { ...inside(frame, item.body, [...frame.path, index]), role: item.role };
      else if (item.kind === 'included') {
        from = { ...inside(frame, item.body, [...frame.path, item.ordinal]), route: item.route };
      } else return { frame, step: { stop: item, position: [...frame.path, index], route: frame.route } };
    }
    return undefined;
  }

  private nextIndex({ items, index }: Frame): number {
    let next = index + 1;
    for (let item; (item = items[next]) && this.passesOver(item);) next++;
    return next;
  }

  private passesOver(item: Item): boolean {
    if (item.kind === 'role') return !this.filter.entersRole(item.role);
    if (item.kind === 'block' && item.repeats) return !item.repeats.some((role) => this.filter.entersRole(role));
    return (item.kind === 'task' || item.kind === 'handler') && !this.filter.stopsAt(item);
  }

  /** A `rescue` whose tasks are all filtered out rescues nothing. */
  private stopsIn(items: readonly Item[]): boolean {
    return items.some((item) => {
      if (item.kind === 'block') return this.stopsIn([...item.body, ...item.always]);
      return item.kind === 'role' ? this.stopsIn(item.body) : !this.passesOver(item);
    });
  }

  /** The nearest `rescue` or `always` that a failure at this frame comes to. */
  private unwound(start: Frame | undefined): Frame | undefined {
    for (let frame = start; frame?.parent; frame = frame.parent) {
      const { guard, parent } = frame;
      if (guard === undefined || guard.part === 'always') continue;
      const rescues = guard.part === 'body' && this.stopsIn(guard.block.rescue);
      return inPart(parent, guard.block, rescues ? 'rescue' : 'always', !rescues);
    }
    return undefined;
  }

  /** Where to go on from when a list has ended. */
  private left({ parent, role, guard }: Frame): Frame | undefined {
    if (role) this.filter.leaveRole(role);
    if (guard === undefined || parent === undefined) return parent;
    if (guard.part !== 'always') return inPart(parent, guard.block, 'always', false);
    return guard.failing ? this.unwound(parent) : parent;
  }
}

export function comparePositions(left: readonly number[], right: readonly number[]): number {
  for (let depth = 0; depth < left.length && depth < right.length; depth++) {
    const difference = (left[depth] ?? 0) - (right[depth] ?? 0);
    if (difference !== 0) return difference;
  }
  return left.length - right.length;
}

function inPart(parent: Frame, block: Guarded, part: Part, failing: boolean): Frame {
  const path = [...parent.path, parent.index, PARTS.indexOf(part)];
  return { ...inside(parent, block[part], path), guard: { block, part, failing } };
}

function inside(parent: Frame | undefined, items: readonly Item[], path: readonly number[]): Frame {
  const route = parent?.route ?? { includes: [], handler: undefined };
  return { parent, items, index: -1, path, route, role: undefined, guard: undefined };
}
