/** Runs in the page: draws the grid, and applies the filter. It puts text into the page only as text. */
export const SCRIPT = String.raw`
'use strict';
const { hosts, outcomes, rows } = JSON.parse(document.getElementById('data').textContent);
const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const tasks = all('.task').map((element, index) => ({ element, cells: rows[index], name: element.firstChild.textContent }));
const parts = all('[data-hosts], [data-text]').map((element) => ({
  element,
  text: ((element.closest('article')?.querySelector('h3').textContent ?? '') + ' ' + element.textContent).toLowerCase(),
  ranges: element.dataset.hosts?.split(',').map((range) => range.split('-').map(Number)),
}));
const lowerHosts = hosts.map((host) => host.toLowerCase());
const WIDEST_CELL = 44;
const NARROWEST_MARK = 3;
const FIRST_NOTABLE = 2;
let columns = [];
let cellWidth = 1;

// A word that is part of a host's name picks hosts, unless the words spell a task's name. Any other must stand in the text.
function applyFilter() {
  const words = byId('filter').value.toLowerCase().split(/\s+/).filter(Boolean);
  const namesTask = words.length > 1 && tasks.some(({ name }) => name.toLowerCase().includes(words.join(' ')));
  const hostWords = namesTask ? [] : words.filter((word) => lowerHosts.some((host) => host.includes(word)));
  const pickers = hostWords.map((word) => (lowerHosts.includes(word) ? (host) => host === word : (host) => host.includes(word)));
  const textWords = words.filter((word) => !hostWords.includes(word));
  const hasWords = (text) => textWords.every((word) => text.includes(word));
  columns = [...hosts.keys()].filter((at) => pickers.length === 0 || pickers.some((picks) => picks(lowerHosts[at])));
  const hasHost = ([first, last]) => columns.some((at) => at >= first && at <= last);
  for (const { element, text, ranges } of parts) {
    const matches = hasWords(text) && (hostWords.length === 0 || ranges === undefined || ranges.some(hasHost));
    if (element.matches('.box')) element.classList.toggle('faded', !matches);
    else element.hidden = !matches;
  }
  for (const card of all('.card')) {
    const own = all('[data-hosts], [data-text]', card);
    card.hidden = own.length > 0 && own.every((element) => element.hidden);
  }
  const hidesQuiet = byId('hide-quiet')?.checked && textWords.length === 0;
  for (const { element, name } of tasks) {
    element.hidden = !hasWords(name.toLowerCase()) || (hidesQuiet && 'quiet' in element.dataset);
  }
  for (const section of all('section')) {
    section.querySelector('.unmatched').hidden = words.length === 0 || all('.card, .task', section).some((element) => !element.hidden);
  }
  if (tasks.length > 0) drawGrid();
}

function drawGrid() {
  const shown = tasks.filter(({ element }) => !element.hidden);
  byId('shown').textContent = shown.length + ' of ' + tasks.length + ' tasks, ' + columns.length + ' of ' + hosts.length + ' hosts';
  const width = byId('names').clientWidth;
  const style = getComputedStyle(document.documentElement);
  const colours = outcomes.map(({ name }) => style.getPropertyValue('--' + name));
  cellWidth = Math.min(WIDEST_CELL, width / Math.max(1, columns.length));
  drawNames();
  for (const task of shown) drawRow(task, width, colours);
}

function drawNames() {
  const step = Math.ceil((cellWidth >= 11 ? 11 : 40) / cellWidth);
  const labels = columns.flatMap((at, column) => {
    if (column % step !== 0) return [];
    const label = document.createElement('span');
    label.textContent = label.title = hosts[at];
    label.style.left = (column + 0.5) * cellWidth + 'px';
    return label;
  });
  byId('names').replaceChildren(...labels);
  const longest = Math.max(...labels.map((label) => label.textContent.length));
  byId('names').style.height = Math.min(110, 12 + longest * 6.5) + 'px';
}

// What matters most is drawn last and never too thin, so that one failure shows among a thousand hosts.
function drawRow({ element, cells }, width, colours) {
  const canvas = element.querySelector('canvas');
  canvas.width = Math.round(width * devicePixelRatio);
  const pen = canvas.getContext('2d');
  const gap = cellWidth >= 8 ? 2 : 0;
  const found = outcomes.map(() => []);
  columns.forEach((at, column) => found[cells[at]]?.push(column));
  const pixel = (x) => Math.round(x * devicePixelRatio);
  found.forEach((places, outcome) => {
    pen.fillStyle = colours[outcome];
    const least = outcome >= FIRST_NOTABLE ? pixel(NARROWEST_MARK) : 1;
    for (const column of places) {
      const left = Math.min(pixel(column * cellWidth), canvas.width - least);
      pen.fillRect(left, 0, Math.max(least, pixel((column + 1) * cellWidth - gap) - left), 1);
    }
  });
  const worst = found.findLastIndex((places) => places.length > 0);
  const count = element.querySelector('.count');
  count.textContent = worst < 0 ? '' : found[worst].length + ' ' + outcomes[worst].label;
  count.classList.toggle('quiet', worst < FIRST_NOTABLE);
}

function cellAt(event) {
  const task = event.target.matches('canvas') && tasks.find(({ element }) => element === event.target.parentNode);
  if (!task) return undefined;
  const column = Math.floor(event.offsetX / cellWidth);
  const reach = Math.floor(NARROWEST_MARK / cellWidth);
  const near = columns.slice(Math.max(0, column - reach), column + 1).reverse();
  const rank = (at) => (task.cells[at] >= FIRST_NOTABLE ? Number(task.cells[at]) : 0);
  const at = near.sort((one, other) => rank(other) - rank(one))[0];
  return at === undefined ? undefined : { host: hosts[at], task: task.name, outcome: outcomes[task.cells[at]]?.label ?? 'not run' };
}

function showTip(event) {
  const cell = cellAt(event);
  const tip = byId('tip');
  tip.hidden = cell === undefined;
  if (cell === undefined) return;
  tip.textContent = cell.host + ': ' + cell.outcome + '\n' + cell.task;
  tip.style.left = Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20) + 'px';
  tip.style.top = event.clientY + 16 + 'px';
}

byId('filter').addEventListener('input', applyFilter);
if (tasks.length > 0) {
  byId('hide-quiet').addEventListener('change', applyFilter);
  document.addEventListener('mousemove', showTip);
  byId('grid').addEventListener('click', (event) => {
    const cell = cellAt(event);
    if (cell === undefined) return;
    byId('filter').value = byId('filter').value === cell.host ? '' : cell.host;
    applyFilter();
  });
  addEventListener('resize', drawGrid);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', drawGrid);
}
applyFilter();
`;
