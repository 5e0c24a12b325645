import type { HandlerCoverage } from '../../../engine/events.js';
import { hostList } from '../../review/host-list.js';
import type { Review } from '../../review/review.js';
import { handlerSections } from '../../review/wording.js';
import type { HostMarks } from './host-marks.js';
import { markup, type Content } from './markup.js';
import type { Section } from './sections.js';

/** Pixels from one box to the next, as the style sheet has them. */
const ROW = 52;

interface Box {
  readonly name: string;
  readonly hosts: readonly string[];
  readonly note: string;
  readonly kind: string;
}

/** Each notification as a line from its task to its handler, and then the handlers that did not run. */
export function handlersSection(review: Review, marks: HostMarks): Section | undefined {
  const notified = review.handlers?.coverage.filter(({ outcome }) => outcome !== 'never notified') ?? [];
  const missed = handlerSections({ ...review, handlers: review.handlers && { ...review.handlers, plan: undefined } });
  if (notified.length === 0 && missed.length === 0) return undefined;
  const lists = missed.map(({ title, lines }) => {
    const items = lines.map(
      ({ handler, hosts, reason }) =>
        markup`<li ${marks.of(hosts)}><b>${handler}</b> on ${hostList(hosts)}, ${reason}</li>`,
    );
    return markup`<article class="card alarm"><h3>${title}</h3><ul>${items}</ul></article>`;
  });
  const remedies = review.handlers?.remedies ?? [];
  const commands =
    remedies.length > 0 && markup`<div class="card"><h3>To run them</h3><pre>${remedies.join('\n')}</pre></div>`;
  return {
    id: 'handlers',
    label: 'Handlers',
    body: [notified.length > 0 && drawing(notified, review, marks), lists, commands],
  };
}

function drawing(handlers: readonly HandlerCoverage[], review: Review, marks: HostMarks): Content {
  // In the order of their handlers, so that few lines cross.
  const tasks = [...new Set(handlers.flatMap(({ notifiers }) => notifiers))];
  const height = ROW * Math.max(tasks.length, handlers.length);
  let nextRow = 0;
  const rows = handlers.map(({ notifiers }, index) => {
    const beside = Math.max(nextRow, ...notifiers.slice(0, 1).map((id) => tasks.indexOf(id)));
    nextRow = Math.min(beside, height / ROW - (handlers.length - index)) + 1;
    return nextRow - 1;
  });
  const middle = (row = 0): number => row * ROW + ROW / 2;
  const lines = handlers.flatMap(({ notifiers, outcome }, index) =>
    notifiers.map((id) => {
      const [from, to] = [middle(tasks.indexOf(id)), middle(rows[index])];
      return markup`<path class="${kindOf(outcome)}" d="M0 ${from}C50 ${from} 50 ${to} 100 ${to}"/>`;
    }),
  );
  const box = ({ name, hosts, note, kind }: Box, row = 0): Content =>
    markup`<div class="box ${kind}" style="top:${row * ROW}px" ${marks.of(hosts)} title="${name}: ${note}"><b>${name}</b><span>${note}</span></div>`;
  return markup`<div class="card padded"><div class="graph" style="height:${height}px">
<div>${tasks.map((id, row) => box(taskBox(id, review), row))}</div>
<svg viewBox="0 0 100 ${height}" preserveAspectRatio="none" aria-hidden="true">${lines}</svg>
<div>${handlers.map((handler, index) => box(handlerBox(handler, review), rows[index]))}</div></div></div>`;
}

function taskBox(id: number, { tasks, notifications }: Review): Box {
  const hosts = [...(notifications.get(id) ?? [])];
  const name = tasks.find(({ task }) => task.id === id)?.task.name ?? '';
  return { name, hosts, note: hosts.length > 0 ? `notified on ${hostList(hosts)}` : 'notified', kind: 'plain' };
}

function handlerBox({ handler, position, outcome }: HandlerCoverage, { tasks, check }: Review): Box {
  const runs = tasks.filter(
    ({ task }) => task.position.file.path === position.file.path && task.position.offset === position.offset,
  );
  const wanted = {
    ran: ['ok', 'changed', 'unpredicted'],
    failed: ['failed', 'unreachable', 'ignored'],
    skipped: ['skipped'],
  };
  const results = runs.flatMap(({ outcomes }) => [...outcomes]);
  const notes = Object.entries(wanted).flatMap(([verb, outcomes]) => {
    const hosts = results.filter(([, result]) => outcomes.includes(result)).map(([host]) => host);
    return hosts.length === 0 ? [] : `${verb === 'ran' && check ? 'would run' : verb} on ${hostList(hosts)}`;
  });
  const note = notes.join('; ') || (outcome === 'dropped' ? 'did not run' : outcome);
  return { name: handler, hosts: results.map(([host]) => host), note, kind: kindOf(outcome) };
}

function kindOf(outcome: HandlerCoverage['outcome']): string {
  return outcome === 'ran' ? 'ran' : outcome === 'skipped' ? 'plain' : 'missed';
}
