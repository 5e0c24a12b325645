import { Recorder } from '../../src/report/review/recorder.js';
import { dict } from '../../src/values/value.js';

const FILE = { path: 'roles/app/tasks/main.yml', text: '\n'.repeat(1000) };

/** Events as the engine emits them, for runs too large or too odd to make for real. */
export class MadeUpRun {
  private readonly recorder = new Recorder({ subject: 'site.yml', check: false }, 3);
  private lastId = 0;

  constructor(readonly hosts: string[]) {
    this.recorder.follow({ kind: 'play-start', play: { name: 'play' }, hosts });
  }

  /** `resultOf` gives a host's status, or the text that its file gets, or fields of its event. */
  task(name: string, resultOf: (host: string, index: number) => string | object) {
    const task = { id: ++this.lastId, name, action: 'copy', position: { file: FILE, offset: this.lastId } };
    this.hosts.forEach((host, index) => {
      const given = resultOf(host, index);
      const change = { status: 'changed', diffs: [{ before: 'old\n', after: given, beforeHeader: '/etc/app.conf' }] };
      const fields = typeof given === 'object' ? given : given.includes('\n') ? change : { status: given };
      const rest = { diffs: [], changes: [], managedFiles: [], cost: { milliseconds: 1, roundTrips: 1 } };
      this.recorder.follow({ kind: 'host-result', task, host, result: dict({ msg: 'it broke' }), ...rest, ...fields });
    });
    return this;
  }

  review() {
    return this.recorder.review({ exitCode: 0 });
  }
}

export const numberedHosts = (count: number) =>
  Array.from({ length: count }, (_, index) => `web${String(index + 1).padStart(String(count).length, '0')}`);
