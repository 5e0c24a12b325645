import { lineAndColumn } from '../../errors/position.js';
import { byFile } from './by-file.js';
import type { CoveredBranch, CoveredTask, Measurement } from './coverage.js';

/** The tracefile format of lcov. A task is its first line, and a template has the lines of its branches. */
export function lcovText({ tasks, handlers, branches }: Measurement): string {
  const records = [
    ...Array.from(byFile([...tasks, ...handlers]), ([path, own]) => [`SF:${path}`, ...taskLines(own)]),
    ...Array.from(byFile(branches), ([path, own]) => [`SF:${path}`, ...branchLines(own)]),
  ];
  return records.map((lines) => `${['TN:', ...lines, 'end_of_record'].join('\n')}\n`).join('');
}

function taskLines(tasks: readonly CoveredTask[]): string[] {
  return lineData(tasks.map(({ position, runs }) => [lineAndColumn(position).line, runs]));
}

function branchLines(branches: readonly CoveredBranch[]): string[] {
  const tags = [...new Set(branches.map(({ position }) => position.offset))];
  const data = branches.map(
    ({ position, isTaken, runs }) =>
      `BRDA:${lineAndColumn(position).line},${tags.indexOf(position.offset)},${isTaken ? 0 : 1},${runs}`,
  );
  return [
    ...data,
    `BRF:${branches.length}`,
    `BRH:${branches.filter(({ runs }) => runs > 0).length}`,
    ...lineData(
      branches.flatMap(({ position, lines, runs }) =>
        [lineAndColumn(position).line, ...lines].map((line) => [line, runs]),
      ),
    ),
  ];
}

/** A line that several parts share ran as often as the busiest of them. */
function lineData(counts: readonly (readonly [line: number, runs: number])[]): string[] {
  const lines = new Map<number, number>();
  for (const [line, runs] of counts) lines.set(line, Math.max(runs, lines.get(line) ?? 0));
  const sorted = [...lines].sort(([one], [other]) => one - other);
  return [
    ...sorted.map(([line, runs]) => `DA:${line},${runs}`),
    `LF:${lines.size}`,
    `LH:${sorted.filter(([, runs]) => runs > 0).length}`,
  ];
}
