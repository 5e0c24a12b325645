import { createHash } from 'node:crypto';
import { operatorName } from '../../operator.js';
import type { Review } from '../../review/review.js';
import { durationText, totalsText, verdictOf, verdictText } from '../../review/wording.js';
import { gridData, gridSection } from './grid.js';
import { handlersSection } from './handlers.js';
import { HostMarks } from './host-marks.js';
import { markup, Markup, type Content } from './markup.js';
import { SCRIPT } from './script.js';
import {
  changesSection,
  errorSection,
  failuresSection,
  timeSection,
  unpredictedSection,
  warningsSection,
  type Section,
} from './sections.js';
import { STYLE } from './style.js';

/** A run as one page. Its policy lets it run our one script, and fetch nothing. */
export function htmlReport(review: Review): string {
  const { subject, check, started, milliseconds } = review;
  const marks = new HostMarks(review.hosts);
  const sections = [
    errorSection(review),
    gridSection(review),
    failuresSection(review, marks),
    changesSection(review, marks),
    handlersSection(review, marks),
    unpredictedSection(review, marks),
    timeSection(review),
    warningsSection(review),
  ].filter((section) => section !== undefined);
  const digest = createHash('sha256').update(SCRIPT).digest('base64');
  const when = `${started.toISOString().slice(0, 16).replace('T', ' ')} UTC`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-${digest}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${verdictText(review)}: ${subject}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<header>
<h1>${subject} <span class="badge ${verdictOf(review)}">${verdictText(review)}</span></h1>
<p class="totals">${totalsText(review)}</p>
<p class="quiet">${check ? 'Check mode' : 'Run'} by ${operatorName()} · ${when} · ${durationText(milliseconds)} · Conn3x</p>
</header>
<nav>
<input id="filter" type="search" placeholder="Filter by host, task or text" aria-label="Filter by host, task or text">
${sections.map(({ id, label }) => markup`<a href="#${id}">${label}</a>`)}
</nav>
<main>
${sections.map(sectionMarkup)}
</main>
<script id="data" type="application/json">${new Markup(JSON.stringify(gridData(review)).replaceAll('<', '\\u003c'))}</script>
<script>${new Markup(SCRIPT)}</script>
</body>
</html>
`.source;
}

function sectionMarkup({ id, label, title = label, body }: Section): Content {
  return markup`<section id="${id}"><h2>${title}</h2>\n${body}<p class="quiet unmatched" hidden>Nothing here matches the filter.</p></section>\n`;
}
