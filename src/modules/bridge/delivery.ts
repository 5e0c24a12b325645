import { UserError } from '../../errors/user-error.js';
import type { CommandOptions, CommandResult } from '../../host/access.js';
import { stdoutText, succeeded } from '../../host/command-result.js';
import { sh, type Script } from '../../host/script.js';
import type { CallingTask } from '../module.js';
import { RunMemory } from '../run-memory.js';
import { makeScratchFolder } from '../shell-paths.js';
import { remoteTmp } from '../target-variable.js';
import type { Files } from './bundle.js';

/** Runs a script on the host: as a query in check mode, and else with outputs of its own. */
export type Execute = (script: Script, options?: CommandOptions) => Promise<CommandResult>;

/** Code for the host, and the way to write some of it into the folder `$conn3x_files` there. */
export interface Parcel {
  readonly files: Files;
  unpack(files: Files, execute: Execute): Promise<void>;
}

const GONE = 121;

/** The folder that held our files is gone: it lives only as long as the shell that made it. */
class FolderGone extends Error {}

/** What one folder on a host has been sent. Files are added to it and never replaced. */
class Store {
  private readonly promised = new Map<string, Buffer>();
  private readonly arrived = new Set<string>();
  private folder: string | undefined;
  private sending: Promise<unknown> = Promise.resolve();

  /** Two roles may each have a file of one name. They then need a folder each. */
  accepts(files: Files): boolean {
    return [...files].every(([path, content]) => this.promised.get(path)?.equals(content) ?? true);
  }

  /** Gives the folder's path once it holds the parcel. Hosts that are one machine wait for each other here. */
  receive(parcel: Parcel, execute: Execute, task: CallingTask): Promise<string> {
    for (const [path, content] of parcel.files) this.promised.set(path, content);
    const sent = this.sending.then(() => this.send(parcel, execute, task));
    this.sending = sent.catch(() => undefined);
    return sent;
  }

  private async send(parcel: Parcel, execute: Execute, task: CallingTask): Promise<string> {
    const folder = (this.folder ??= await makeFolder(execute, task));
    const lacking = new Map([...parcel.files].filter(([path]) => !this.arrived.has(path)));
    if (lacking.size === 0) return folder;
    const temporary = this.arrived.size === 0 ? [folder] : [];
    await parcel.unpack(lacking, (script, options) => within(folder, execute)(script, { ...options, temporary }));
    for (const path of lacking.keys()) this.arrived.add(path);
    return folder;
  }
}

const storesBySession = new RunMemory<Set<Store>>();

/** Sends what the host lacks of a parcel, and then does `work` with scripts that find it in `$conn3x_files`. */
export async function withParcel<Result>(
  parcel: Parcel,
  execute: Execute,
  task: CallingTask,
  work: (execute: Execute, folder: string) => Promise<Result>,
): Promise<Result> {
  const { machineKey, userKey } = task.target();
  const stores = storesBySession.recall(task.settings, `${machineKey}\0${userKey}`, () => new Set());
  for (let attempt = 1; ; attempt++) {
    const store = [...stores].find((candidate) => candidate.accepts(parcel.files)) ?? new Store();
    stores.add(store);
    try {
      const folder = await store.receive(parcel, execute, task);
      return await work(within(folder, execute), folder);
    } catch (error) {
      if (!(error instanceof FolderGone)) throw error;
      if (attempt > 1) throw new UserError(`${error.message} was removed while the task ran`);
      stores.delete(store);
    }
  }
}

async function makeFolder(execute: Execute, task: CallingTask): Promise<string> {
  const outcome = await execute(makeScratchFolder(remoteTmp(task)));
  return stdoutText(succeeded(outcome, 'making a folder for the module')).replace(/\n$/, '');
}

function within(folder: string, execute: Execute): Execute {
  return async (script, options) => {
    // After the folder has gone, another user of a shared /tmp could make one of its name.
    const checked = sh`conn3x_files=${folder}
      [ -d "$conn3x_files" ] && [ -O "$conn3x_files" ] && [ ! -h "$conn3x_files" ] || { printf gone; exit ${GONE}; }
      ${script}`;
    const outcome = await execute(checked, options);
    if (outcome.code === GONE && stdoutText(outcome) === 'gone') throw new FolderGone(folder);
    return outcome;
  };
}
