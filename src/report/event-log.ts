import { createWriteStream, openSync } from 'node:fs';
import { onFile } from '../disk/file-error.js';
import type { RunEvent } from '../engine/events.js';
import { EVENTS_VERSION, toJsonEvent } from './json-events.js';
import { Output } from './output.js';
import { printable } from './printable.js';
import type { Reporter } from './reporter.js';

/** Results hold whatever hosts returned. */
const OWNER_ONLY = 0o600;

/** Writes a run to a file, one JSON object a line. A file that stops taking them gets a warning and stops nothing. */
export class EventLog implements Reporter {
  private readonly output: Output;

  constructor(path: string, warn: (message: string) => void) {
    const stream = createWriteStream(path, {
      fd: onFile('write events to', path, () => openSync(path, 'w', OWNER_ONLY)),
    });
    this.output = new Output(stream, (error) => warn(`no more events are written to ${path}: ${error.message}`));
  }

  report(event: RunEvent): void {
    const json = toJsonEvent(event);
    if (json === undefined) return;
    const line = JSON.stringify({ version: EVENTS_VERSION, time: new Date().toISOString(), ...json });
    this.output.write(`${printable(line)}\n`);
  }

  drained(): Promise<void> | undefined {
    return this.output.drained();
  }

  close(): Promise<void> {
    return this.output.finished();
  }
}
