import { escapeUTF8 } from 'entities';
import { isFailure, type Report, type RunEvent } from '../engine/events.js';
import { displayPath, lineAndColumn, type Position } from '../errors/position.js';
import { errorBlock } from './console/error-block.js';
import { resultJson, withoutInternals } from './console/shown-result.js';
import { printable } from './printable.js';
import type { Reporter } from './reporter.js';

export interface TestCase {
  readonly name: string;
  readonly host?: string;
  readonly position?: Position | undefined;
  readonly seconds?: number;
  /** Its first line is the message. */
  failure?: string | undefined;
  readonly skipped?: boolean;
}

/** One `testsuite`: a case for each task and host of the runs that it follows, and those that its owner adds. */
export class JunitSuite implements Reporter {
  readonly cases: TestCase[] = [];
  private readonly failedItems = new Map<string, string>();

  constructor(readonly name: string) {}

  report(event: RunEvent): void {
    if (event.kind === 'item-result' && isFailure(event)) {
      this.failedItems.set(event.host, (this.failedItems.get(event.host) ?? '') + failureText(event));
    }
    if (event.kind !== 'host-result') return;
    const { host, task, status, ignored, rescued, cost } = event;
    this.cases.push({
      name: task.name,
      host,
      position: task.position,
      seconds: cost.milliseconds / 1000,
      failure:
        isFailure(event) && !ignored && !rescued ? (this.failedItems.get(host) ?? failureText(event)) : undefined,
      skipped: status === 'skipped',
    });
    this.failedItems.delete(host);
  }
}

export function junitXml(suites: readonly JunitSuite[]): string {
  const totals = counts(suites.flatMap(({ cases }) => cases));
  const lines = [`<testsuites${attributes(totals)}>`, ...suites.flatMap(suiteLines), '</testsuites>'];
  return `<?xml version="1.0" encoding="UTF-8"?>\n${lines.join('\n')}\n`;
}

function suiteLines({ name, cases }: JunitSuite): string[] {
  const lines = cases.map((testCase) => `    ${caseElement(testCase, name)}`);
  return [`  <testsuite${attributes({ name, ...counts(cases) })}>`, ...lines, '  </testsuite>'];
}

function caseElement({ name, host, position, seconds = 0, failure, skipped }: TestCase, suite: string): string {
  const start = `<testcase${attributes({
    name: host === undefined ? name : `[${host}] ${name}`,
    classname: suite,
    file: position && displayPath(position.file.path),
    line: position && lineAndColumn(position).line,
    time: seconds.toFixed(3),
  })}`;
  if (failure === undefined) return skipped ? `${start}><skipped/></testcase>` : `${start}/>`;
  const message = failure.split('\n', 1)[0]?.replace(/^\[ERROR\]: /, '');
  return `${start}><failure${attributes({ message })}>${xmlText(failure)}</failure></testcase>`;
}

function counts(cases: readonly TestCase[]): Record<string, string | number> {
  return {
    tests: cases.length,
    failures: cases.filter(({ failure }) => failure !== undefined).length,
    errors: 0,
    skipped: cases.filter(({ skipped }) => skipped).length,
    time: cases.reduce((sum, { seconds = 0 }) => sum + seconds, 0).toFixed(3),
  };
}

function failureText(report: Report): string {
  return `${errorBlock(report)}${resultJson(withoutInternals(report.result, 0), 2)}\n`;
}

/** A parser turns a bare tab or newline in an attribute into a space. */
function attributes(fields: Record<string, string | number | undefined>): string {
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${xmlText(String(value)).replaceAll('\n', '&#10;').replaceAll('\t', '&#9;')}"`)
    .join('');
}

/** XML 1.0 has no way to hold most control characters, U+FFFE or U+FFFF, not even as references. */
function xmlText(text: string): string {
  return escapeUTF8(printable(text).replace(/[\ufffe\uffff]/g, '\ufffd'));
}
