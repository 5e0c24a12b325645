import { oneLine } from '../../printable.js';
import { OUTCOMES, type Outcome, type Review, type TaskOutcomes } from '../../review/review.js';
import { placeOf } from '../../review/wording.js';
import { markup, type Content } from './markup.js';
import type { Section } from './sections.js';

/** With more tasks than this, those that did nothing are hidden at first. */
const TASKS_AT_A_GLANCE = 25;
const NOT_RUN = '-';

/** What the page's script draws. A row has a character for each host: the place of its outcome in `outcomes`. */
export function gridData(review: Review): object {
  const { hosts, tasks } = review;
  return {
    hosts: hosts.map(oneLine),
    outcomes: OUTCOMES.map((name) => ({ name, label: labelOf(name, review) })),
    rows: tasks.map(({ outcomes }) =>
      hosts
        .map((host) => {
          const outcome = outcomes.get(host);
          return outcome === undefined ? NOT_RUN : OUTCOMES.indexOf(outcome);
        })
        .join(''),
    ),
  };
}

/** Hosts by tasks. Each row is one canvas, since a page slows down with an element for each of 300,000 cells. */
export function gridSection(review: Review): Section | undefined {
  const { tasks } = review;
  if (tasks.length === 0) return undefined;
  const kinds = tasks.map(({ outcomes }) => new Set(outcomes.values()));
  const isQuiet = kinds.map((outcomes) => [...outcomes].every((outcome) => outcome === 'ok' || outcome === 'skipped'));
  const hidesQuiet = tasks.length > TASKS_AT_A_GLANCE && isQuiet.includes(false);
  const legend = OUTCOMES.filter((outcome) => kinds.some((outcomes) => outcomes.has(outcome)));
  const plays = new Set(tasks.map(({ play }) => play));
  const rows = tasks.map((record, index) => [
    plays.size > 1 && record.play !== tasks[index - 1]?.play && markup`<div class="play">${record.play}</div>`,
    row(record, isQuiet[index] ?? false),
  ]);
  const body = markup`<div class="legend">
${legend.map((outcome) => markup`<span><i style="background:var(--${outcome})"></i>${labelOf(outcome, review)}</span>`)}
<label><input id="hide-quiet" type="checkbox"${hidesQuiet && markup` checked`}> Hide tasks that were ok or skipped everywhere (${isQuiet.filter(Boolean).length})</label>
</div>
<noscript><p class="quiet">The grid and the filter need JavaScript.</p></noscript>
<div id="grid"><div class="row axis"><span id="shown" class="quiet"></span><div id="names"></div><span></span></div>
${rows}</div><div id="tip" hidden></div>`;
  return { id: 'overview', label: 'Overview', title: 'Hosts by tasks', body };
}

function row({ task }: TaskOutcomes, isQuiet: boolean): Content {
  const name = markup`<span class="name" title="${task.name} (${placeOf(task)})">${task.isHandler && markup`<em>handler</em> `}${task.name}</span>`;
  return markup`<div class="row task"${isQuiet && markup` data-quiet`}>${name}<canvas height="1"></canvas><span class="count"></span></div>\n`;
}

function labelOf(outcome: Outcome, { check }: Review): string {
  if (outcome === 'unpredicted') return 'not predicted';
  return outcome === 'changed' && check ? 'would change' : outcome;
}
