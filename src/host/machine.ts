import { EditLock } from './edit-lock.js';

/** What all logins to one machine share. */
export class Machine {
  private readonly editLocks = new Map<string, EditLock>();

  editLock(path: string): EditLock {
    const lock = this.editLocks.get(path) ?? new EditLock();
    this.editLocks.set(path, lock);
    return lock;
  }
}
