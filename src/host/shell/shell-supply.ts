import { UnreachableError } from '../errors.js';
import type { Shell } from './shell.js';

// Most commands end sooner than a new shell would start.
const PATIENCE_MS = 15;

interface Waiter {
  readonly resolve: (shell: Shell) => void;
  readonly reject: (reason: unknown) => void;
}

/** Lends out the shells of one session. There is one, unless hosts that share the machine keep it busy. */
export class ShellSupply {
  private readonly shells = new Set<Shell>();
  private readonly idle: Shell[] = [];
  private readonly waiters = new Set<Waiter>();
  private readonly retired = new WeakSet<Shell>();
  private starting = 0;
  private ended = false;

  constructor(private readonly startShell: () => Promise<Shell>) {}

  /** Lends all that are idle. */
  takeIdle(): Shell[] {
    return this.idle.splice(0);
  }

  async acquire(signal: AbortSignal | undefined): Promise<Shell> {
    signal?.throwIfAborted();
    for (let shell = this.idle.pop(); shell; shell = this.idle.pop()) {
      if (shell.usable) return shell;
      this.shells.delete(shell);
    }
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
        this.waiters.delete(waiter);
      };
      const waiter: Waiter = {
        resolve: (shell) => (leave(), resolve(shell)),
        reject: (reason) => (leave(), reject(reason)),
      };
      const abort = (): void => waiter.reject(signal?.reason);
      const timer = setTimeout(() => this.growIfWanted(), PATIENCE_MS);
      signal?.addEventListener('abort', abort);
      this.waiters.add(waiter);
      this.startFirst();
    });
  }

  release(shell: Shell): void {
    const [waiter] = this.waiters;
    if (!shell.usable || this.retired.has(shell)) this.discard(shell, closed());
    else if (waiter) waiter.resolve(shell);
    else if (this.ended) this.discard(shell, closed());
    else this.idle.push(shell);
  }

  discard(shell: Shell, reason: unknown): void {
    shell.end(reason);
    if (this.shells.delete(shell) && this.waiters.size > 0) this.startFirst();
  }

  /** Ends the idle shells now, and each busy one when it comes back. New ones start when they are wanted. */
  renew(): void {
    for (const shell of this.shells) this.retired.add(shell);
    for (const shell of this.idle.splice(0)) this.discard(shell, closed());
  }

  /** From now on, a shell is kept only while a command waits for it. */
  end(): void {
    this.ended = true;
    this.renew();
  }

  /** Ends every shell now. */
  abandon(): void {
    this.end();
    for (const waiter of this.waiters) waiter.reject(closed());
    for (const shell of this.shells) this.discard(shell, closed());
  }

  private startFirst(): void {
    if (this.shells.size + this.starting === 0) this.grow();
  }

  /** Until one shell has started, others would only repeat its failure, or its wrong password. */
  private growIfWanted(): void {
    if (this.shells.size > 0 && this.waiters.size > this.starting) this.grow();
  }

  private grow(): void {
    this.starting++;
    this.startShell().then(
      (shell) => {
        this.starting--;
        this.shells.add(shell);
        this.release(shell);
        if (this.shells.size === 1) for (const _ of this.waiters) setTimeout(() => this.growIfWanted(), PATIENCE_MS);
      },
      (error: unknown) => {
        // While another shell works, the waiters get their turn at it.
        if (--this.starting + this.shells.size === 0) for (const waiter of this.waiters) waiter.reject(error);
      },
    );
  }
}

function closed(): UnreachableError {
  return new UnreachableError('the connection was closed');
}
