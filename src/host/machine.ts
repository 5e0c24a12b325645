import { EditLock } from './edit-lock.js';
import type { Session } from './shell/session.js';

/** What all logins to one machine share. */
export class Machine {
  /** The sessions of users who under Ansible would have no process between two tasks. */
  readonly transientSessions = new Set<Session>();
  private readonly editLocks = new Map<string, EditLock>();

  editLock(path: string): EditLock {
    const lock = this.editLocks.get(path) ?? new EditLock();
    this.editLocks.set(path, lock);
    return lock;
  }

  /** `userdel` and `usermod` refuse an account that has a process, and any program may call them. */
  async releaseAccounts(acting: Session): Promise<void> {
    await Promise.all(
      [...this.transientSessions].filter((session) => session !== acting).map((session) => session.leave()),
    );
  }
}
