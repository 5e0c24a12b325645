import type { Workspace } from '../workspace.js';
import { isAtWork, ownMark } from './owner.js';

/** `partial` is from the start of `create` to its success. */
export type Phase = 'absent' | 'partial' | 'created';

interface Saved {
  readonly phase: Phase;
  /** The scenarios whose `prepare` has passed. */
  readonly prepared: readonly string[];
  /** The process that is using the instances. */
  readonly owner: string;
}

const FILE = 'progress.json';

/** How far the instances have come. It is kept in the workspace, for the next command. */
export class Progress {
  /** An earlier command left the instances. */
  readonly wereLeft: boolean;
  private saved: Saved;

  /** `phase` is given where the instances themselves have been looked at. */
  constructor(
    private readonly workspace: Workspace,
    phase?: Phase,
  ) {
    const saved: Partial<Saved> = JSON.parse(workspace.read(FILE) ?? '{}');
    this.saved = { phase: phase ?? saved.phase ?? 'absent', prepared: saved.prepared ?? [], owner: saved.owner ?? '' };
    this.wereLeft = this.saved.phase !== 'absent';
  }

  get phase(): Phase {
    return this.saved.phase;
  }

  get isInUse(): boolean {
    return isAtWork(this.saved.owner);
  }

  get prepared(): readonly string[] {
    return this.saved.prepared;
  }

  enter(phase: Phase): void {
    this.save({ phase, prepared: [] });
  }

  notePrepared(scenario: string): void {
    this.save({ prepared: [...new Set([...this.prepared, scenario])] });
  }

  claim(): void {
    this.save({ owner: ownMark() });
  }

  release(): void {
    this.save({ owner: '' });
  }

  private save(changes: Partial<Saved>): void {
    this.saved = { ...this.saved, ...changes };
    this.workspace.write(FILE, JSON.stringify(this.saved));
  }
}
