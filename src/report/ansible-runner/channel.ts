import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '../../disk/make-folder.js';
import type { Environment } from '../../config/setting-types.js';
import type { Printer } from '../reporter.js';

export type EventData = Readonly<Record<string, unknown>>;

export interface JobEvent {
  readonly event: string;
  readonly uuid: string;
  readonly parent: string | undefined;
  readonly data: EventData;
}

/** AWX names its job in one of these, and wants it back in each event. */
const JOB_VARIABLES = {
  JOB_ID: 'job_id',
  AD_HOC_COMMAND_ID: 'ad_hoc_command_id',
  PROJECT_UPDATE_ID: 'project_update_id',
};
const FAILURES = new Set(['runner_on_failed', 'runner_item_on_failed']);
const DEFAULT_RESULT_BYTES = 700_000;

/**
 * How ansible-runner takes events. Each is a file in its artifacts folder. On stdout, the event's text stands between
 * two markers, and the first names the file. A marker is base64 that a terminal would erase again.
 */
export class RunnerChannel {
  private readonly folder: string;
  private readonly job: Record<string, number>;

  constructor(
    private readonly printer: Printer,
    artifacts: string,
    private readonly env: Environment,
  ) {
    this.folder = join(artifacts, 'job_events');
    makeFolder(this.folder, 0o700);
    this.job = Object.fromEntries(
      Object.entries(JOB_VARIABLES).flatMap(([name, key]) => (env[name] ? [[key, Number(env[name])]] : [])),
    );
  }

  /** Whatever `print` prints becomes the event's `stdout`. */
  send({ event, uuid, parent, data }: JobEvent, print?: () => void): void {
    const record = {
      event,
      uuid,
      parent_uuid: parent,
      pid: process.pid,
      created: timestamp(Date.now()),
      ...this.job,
      event_data: this.wantsData(event) ? { ...this.bounded(data), uuid } : {},
    };
    writeFileSync(join(this.folder, `${uuid}-partial.json`), JSON.stringify(record), { mode: 0o600 });
    this.printer.out(marker({ uuid }));
    print?.();
    this.printer.out(marker({}));
  }

  private wantsData(event: string): boolean {
    const isOn = (name: string): boolean => this.env[name]?.toLowerCase() === 'true';
    if (isOn('RUNNER_OMIT_EVENTS')) return false;
    return !isOn('RUNNER_ONLY_FAILED_EVENTS') || FAILURES.has(event);
  }

  private bounded(data: EventData): EventData {
    const limit = Number(this.env['MAX_EVENT_RES'] ?? DEFAULT_RESULT_BYTES);
    return JSON.stringify(data['res'] ?? null).length > limit ? { ...data, res: {} } : data;
  }
}

/** UTC in microseconds with no zone, as Python writes it. */
export function timestamp(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace('Z', '000');
}

function marker(content: EventData): string {
  const encoded = Buffer.from(JSON.stringify(content)).toString('base64');
  return `\x1b[K${encoded}\x1b[${encoded.length}D\x1b[K`;
}
