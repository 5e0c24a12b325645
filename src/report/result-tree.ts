import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onFile } from '../disk/file-error.js';
import { makeFolder } from '../disk/make-folder.js';
import type { RunEvent } from '../engine/events.js';
import { UserError } from '../errors/user-error.js';
import { resultJson, withoutInternals } from './console/shown-result.js';
import type { Reporter } from './reporter.js';

/** Results hold whatever hosts returned. */
const OWNER_ONLY = 0o600;

/** `--tree`: saves each host's result in a file of the host's name. */
export class ResultTree implements Reporter {
  private fault: UserError | undefined;

  constructor(private readonly folder: string) {
    onFile('create', folder, () => makeFolder(folder));
  }

  report(event: RunEvent): void {
    if (event.kind !== 'host-result' || event.status === 'skipped') return;
    // The name of a host may come from a cloud's API, and must not lead out of the folder.
    const path = join(
      this.folder,
      event.host.replace(/^\.\.?$|\//g, (part) => part.replace(/./g, '_')),
    );
    const json = resultJson(withoutInternals(event.result, 0), undefined);
    try {
      onFile('write', path, () => writeFileSync(path, json, { mode: OWNER_ONLY }));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.fault ??= error;
    }
  }

  close(): void {
    if (this.fault) throw this.fault;
  }
}
