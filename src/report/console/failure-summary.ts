import type { RunEvent } from '../../engine/events.js';
import { oneLine } from '../printable.js';
import type { Printer, Reporter } from '../reporter.js';
import { Failures, type FailureGroup } from '../review/failures.js';
import { hostList } from '../review/host-list.js';
import { counted, placeOf } from '../review/wording.js';
import type { Style } from '../style.js';

/** Ends a run that had failures with them, grouped by cause. */
export class FailureSummary implements Reporter {
  private readonly failures = new Failures();

  constructor(
    private readonly printer: Printer,
    private readonly style: Style,
  ) {}

  report(event: RunEvent): void {
    this.failures.follow(event);
    const groups = event.kind === 'run-end' ? this.failures.groups() : [];
    // The recap ends with an empty line of its own.
    if (groups.length > 0)
      this.printer.out(`${this.style.banner('FAILURES').slice(1)}${failuresText(groups, this.style)}\n`);
  }
}

/** Every line is indented, so a tool that reads Ansible's output takes none for a result. */
export function failuresText(groups: readonly FailureGroup[], style: Style): string {
  return groups
    .map(({ task, status, cause, hosts }, index) => {
      const isSameTask = groups[index - 1]?.task.id === task.id;
      const where = `${oneLine(hostList(hosts))} (${counted(hosts.length, 'host')}, ${status})`;
      return [
        isSameTask ? '' : style.paragraph(oneLine(`${task.name} (${placeOf(task)})`), 2, 'heading'),
        style.paragraph(where, 4, status),
        ...cause.split('\n').map((line) => style.paragraph(line, 6)),
      ].join('');
    })
    .join('');
}
