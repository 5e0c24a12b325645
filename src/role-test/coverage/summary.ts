import { describePosition, displayPath } from '../../errors/position.js';
import { oneLine } from '../../report/printable.js';
import type { Style } from '../../report/style.js';
import { byFile } from './by-file.js';
import type { CoveredBranch, CoveredTask, Measurement } from './coverage.js';

interface Counted {
  readonly runs: number;
}

type Gap = readonly [state: string, what: string];

const hasRun = ({ runs }: Counted): boolean => runs > 0;

/** The share of the tasks, handlers and template branches that ran. With nothing measured, nothing is known to have run. */
export function percentCovered({ tasks, handlers, branches }: Measurement): number {
  const all = [...tasks, ...handlers, ...branches];
  return all.length === 0 ? 0 : (100 * all.filter(hasRun).length) / all.length;
}

/** Rounded down, so that 100% means all. */
export function percentText(percent: number): string {
  return `${Math.floor(percent * 10) / 10}%`;
}

export function coverageText(measured: Measurement, namesGaps: boolean, style: Style): string {
  const { tasks, handlers, branches } = measured;
  const files = [...byFile(tasks).values()].map((own) => ({ runs: own.filter(hasRun).length }));
  const counts = Object.entries<readonly Counted[]>({
    tasks,
    'task files': files,
    handlers,
    'template branches': branches,
  })
    .filter(([, parts]) => parts.length > 0)
    .map(([name, parts]) => `${name} ${parts.filter(hasRun).length}/${parts.length}`);
  if (counts.length === 0) return '';
  const gaps = namesGaps ? [...taskGaps(tasks), ...branchGaps(branches)] : [];
  const width = Math.max(...gaps.map(([state]) => state.length));
  return [
    style.banner(`COVERAGE: ${percentText(percentCovered(measured))}`),
    `  ${counts.join(', ')}\n`,
    ...gaps.map(([state, what]) => `  ${style.paint(state.padEnd(width), 'changed')}  ${oneLine(what)}\n`),
  ].join('');
}

function taskGaps(tasks: readonly CoveredTask[]): Gap[] {
  return [...byFile(tasks)].flatMap(([path, own]): Gap[] => {
    if (!own.some(hasRun))
      return [['never ran', `${displayPath(path)} (${own.length} task${own.length === 1 ? '' : 's'})`]];
    return own
      .filter((task) => !hasRun(task))
      .map(({ name, position }) => ['never ran', `${name} (${describePosition(position)})`]);
  });
}

function branchGaps(branches: readonly CoveredBranch[]): Gap[] {
  return [...byFile(branches)].flatMap(([path, own]): Gap[] => {
    if (own.length > 1 && !own.some(hasRun)) return [['no branch ran', displayPath(path)]];
    return own
      .filter((branch) => !hasRun(branch))
      .map((branch) => [stateOf(branch), `${tagOf(branch)} (${describePosition(branch.position)})`]);
  });
}

function stateOf({ isLoop, isTaken }: CoveredBranch): string {
  if (isLoop) return isTaken ? 'never looped' : 'never empty';
  return isTaken ? 'never true' : 'never false';
}

const LONGEST_TAG = 60;

function tagOf({ position: { file, offset } }: CoveredBranch): string {
  const [tag = ''] = file.text.slice(offset, offset + LONGEST_TAG + 1).split(/\s*[-+]?%\}|\n/);
  return tag.length > LONGEST_TAG ? `${tag.slice(0, LONGEST_TAG - 3)}...` : tag;
}
