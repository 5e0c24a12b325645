import type { CommandOptions, HostReader, HostWriter } from '../access.js';
import { stdoutText } from '../command-result.js';
import { EditLock } from '../edit-lock.js';
import { sh, type Script } from '../script.js';
import { draftName, pathInside } from './paths.js';
import type { Records } from './records.js';
import { runSteps, step } from './steps.js';

/** Where large temporary files go. `/tmp` comes last, since it is often held in memory. */
export async function temporaryRoot(reader: HostReader): Promise<string> {
  const script = sh`for d in "$TMPDIR" /var/tmp /tmp; do case $d in /*) [ -d "$d" ] && [ -w "$d" ] && break ;; esac; done; printf %s "$d"`;
  return stdoutText(await reader.query(script));
}

/** A writer for check mode, for work that touches nothing but a `Scratch`. */
export function scratchOnly(reader: HostReader): HostWriter {
  const query: HostReader['query'] = (command, options) => reader.query(command, options);
  return { query, run: query, disconnect: async () => {}, editLock: () => new EditLock() };
}

/** A private folder on the host. It is made when first used, and goes with the shell if it is not removed before. */
export class Scratch {
  private readonly folder: string;
  private made = false;

  constructor(
    readonly host: HostWriter,
    root: string,
  ) {
    this.folder = pathInside(root, draftName(''));
  }

  path(name: string): string {
    return pathInside(this.folder, name);
  }

  run(steps: readonly Script[], options?: CommandOptions): Promise<Records> {
    if (this.made) return runSteps(this.host, steps, options);
    this.made = true;
    const making = step(sh`mkdir -m 700 ${this.folder}`, 'cannot make a temporary directory');
    return runSteps(this.host, [making, ...steps], { ...options, temporary: [this.folder] });
  }

  /** It never throws, so that it hides no earlier failure. */
  async remove(): Promise<void> {
    if (!this.made) return;
    const removal = sh`f=${this.folder}; rm -rf "$f" || { chmod -R u+rwX "$f"; rm -rf "$f"; }`;
    await this.host.run(removal, { leavesNothing: true }).catch(() => undefined);
  }
}
