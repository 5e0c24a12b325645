import type { HandlerAccount, MissedHandler, PlannedHandler } from '../../engine/events.js';
import { groupBy } from '../../values/group-by.js';
import { FILL_IN } from '../../vars/extra-vars.js';
import { indented, oneLine } from '../printable.js';
import type { Style } from '../style.js';

/**
 * What became of the run's notifications. Every line under a banner is indented or is a sentence,
 * so a tool that reads Ansible's output takes none for a result.
 */
export function accountText(account: HandlerAccount, style: Style): string {
  const text = [
    account.plan ? planText(account.plan, style) : '',
    missedText('HANDLERS NOTIFIED AND NOT RUN', account.dropped, style),
    missedText('HANDLERS STILL OWED', account.owed, style),
    missedText('HANDLERS CLEARED', account.cleared, style),
    remediesText(account.remedies),
  ].join('');
  // The recap ends with an empty line of its own.
  return text === '' ? '' : `${text.slice(1)}\n`;
}

function planText(plan: readonly PlannedHandler[], style: Style): string {
  const entries = plan.map(
    ({ handler, hosts, tasks }) =>
      style.line(`  ${oneLine(handler)}`, 'changed') +
      `    would run on: ${oneLine(hosts.join(', '))}\n` +
      `    notified by:  ${tasks.map(quoted).join(', ')}\n`,
  );
  return style.banner('HANDLER PLAN') + (entries.join('') || '  No handler would run.\n');
}

function missedText(title: string, missed: readonly MissedHandler[], style: Style): string {
  if (missed.length === 0) return '';
  const entries = [...groupBy(missed, ({ handler }) => handler)].map(([handler, misses]) => {
    const causes = [...groupBy(misses, ({ task, why }) => `notified by ${quoted(task)}; ${oneLine(why)}`)];
    const lines = causes.map(([cause, alike]) => `    on ${hostList(alike)}: ${cause}\n${sinceText(alike)}`);
    return style.line(`  ${oneLine(handler)}`, 'warning') + lines.join('');
  });
  return style.banner(title) + entries.join('');
}

function remediesText(remedies: readonly string[]): string {
  if (remedies.length === 0) return '';
  return [
    '\nTo run them:\n',
    ...remedies.map((command) => `  ${indented(command)}\n`),
    remedies.some((command) => command.includes(FILL_IN))
      ? `Replace ${FILL_IN} with your -e values, which may be secret.\n`
      : '',
  ].join('');
}

function sinceText(missed: readonly MissedHandler[]): string {
  const [first] = missed
    .filter(({ since }) => since)
    .toSorted((left, right) => (`${left.since}` < `${right.since}` ? -1 : 1));
  return first ? oneLine(`      since ${first.since}, from a run by ${first.by}`) + '\n' : '';
}

function hostList(missed: readonly MissedHandler[]): string {
  return oneLine([...new Set(missed.map(({ host }) => host))].join(', '));
}

function quoted(name: string): string {
  return `"${oneLine(name)}"`;
}
