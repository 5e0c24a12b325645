import { readdirSync, type Dirent } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { statusOf } from '../../disk/status.js';
import { describeFault, UserError } from '../../errors/user-error.js';
import type { TestRequest } from '../request.js';
import type { Role } from '../role.js';
import type { Terminal } from '../terminal.js';

const POLL_MILLISECONDS = 250;
/** Version control, editors' drafts and backups, and what tools leave. */
const NOT_THE_AUTHORS = /^[.#]|~$|\.(sw[a-p]|pyc|retry|log|tmp)$|^(4913|__pycache__|node_modules|venv)$/;

/** Converges, and does so again after each saved change. Only a signal ends it. */
export async function watchRole(
  role: Role,
  request: TestRequest,
  terminal: Terminal,
  converge: () => Promise<unknown>,
): Promise<never> {
  const { signal, cwd } = request;
  const reports = [request.junitFile, request.coverageFile].flatMap((name) =>
    name === undefined ? [] : [resolve(cwd, name)],
  );
  // Looking beats listening here: editors save by renaming, mounted folders send no events, and a save during a run counts.
  const look = (): string => stampsUnder(role.collection?.folder ?? role.folder, reports).join('\n');
  const pause = (): Promise<void> =>
    sleep(POLL_MILLISECONDS, undefined, { signal }).catch(() => signal.throwIfAborted());
  for (let seen = look(); ;) {
    await converge().catch((error: unknown) => {
      if (!(error instanceof UserError) || signal.aborted) throw error;
      terminal.error(describeFault(error));
    });
    terminal.forgetWarnings();
    terminal.say('\nWaiting for a change. Ctrl-C stops, and leaves the instances running.');
    while (look() === seen) await pause();
    // A save may be several writes.
    do {
      seen = look();
      await pause();
    } while (look() !== seen);
  }
}

/** A line for each file, which changes when the file does. */
function stampsUnder(folder: string, except: readonly string[]): string[] {
  return entriesOf(folder)
    .filter(({ name }) => !NOT_THE_AUTHORS.test(name) && !except.includes(join(folder, name)))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return stampsUnder(path, except);
      const status = statusOf(path);
      return status?.isFile() ? [`${path} ${status.size} ${status.mtimeMs} ${status.mode}`] : [];
    });
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // It was removed just now, or is not ours to read.
    return [];
  }
}
