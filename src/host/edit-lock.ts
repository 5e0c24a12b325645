import pLimit from 'p-limit';

/** Lets the tasks of a run write one file of one machine in turn, whoever they act as. */
export class EditLock {
  private readonly queue = pLimit(1);
  private lastWrite = 0;

  /** `edit` is told whether another task has had its turn since `readAt`, a time of `performance.now()`. */
  hold<Result>(readAt: number, edit: (isStale: boolean) => Promise<Result>): Promise<Result> {
    return this.queue(async () => {
      try {
        return await edit(this.lastWrite >= readAt);
      } finally {
        this.lastWrite = performance.now();
      }
    });
  }
}
