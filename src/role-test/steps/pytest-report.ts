import { resolve } from 'node:path';
import { XMLParser } from 'fast-xml-parser';
import { isFile } from '../../disk/status.js';
import type { Position } from '../../errors/position.js';
import type { TestCase } from '../../report/junit.js';
import { readSource } from '../section.js';

interface Element {
  readonly message?: string;
  readonly '#text'?: string;
}

interface CaseElement {
  readonly name?: string;
  readonly file?: string;
  /** Counts from 0. */
  readonly line?: string;
  readonly time?: string;
  readonly failure?: readonly Element[];
  readonly error?: readonly Element[];
  readonly skipped?: unknown;
}

interface Report {
  readonly testsuites?: { readonly testsuite?: readonly { readonly testcase?: readonly CaseElement[] }[] };
}

const LISTS = ['testsuite', 'testcase', 'failure', 'error'];

/** The tests in pytest's JUnit file, whose paths start at `folder`. */
export function readPytestReport(xml: string, folder: string): TestCase[] {
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    parseTagValue: false,
    htmlEntities: true,
    isArray: (name, _path, _isLeaf, isAttribute) => !isAttribute && LISTS.includes(name),
  });
  const report: Report = parser.parse(xml);
  return (report.testsuites?.testsuite ?? [])
    .flatMap(({ testcase = [] }) => testcase)
    .map(({ name = '', file = '', line, time, failure, error, skipped }) => {
      const [fault] = failure ?? error ?? [];
      return {
        name,
        position: positionAt(resolve(folder, file), Number(line ?? 0)),
        seconds: Number(time ?? 0),
        failure: fault && reasonOf(fault),
        skipped: skipped !== undefined,
      };
    });
}

/** pytest marks with `E` the lines of a traceback that say what is wrong. */
function reasonOf({ message = 'failed', '#text': traceback = '' }: Element): string {
  const marked = traceback.match(/(?<=^E ).*/gm) ?? [];
  const indent = marked[0]?.search(/\S/) ?? 0;
  return marked.length > 0 ? marked.map((line) => line.slice(indent)).join('\n') : message;
}

function positionAt(path: string, linesBefore: number): Position | undefined {
  if (!isFile(path)) return undefined;
  const file = readSource(path);
  return { file, offset: file.text.split('\n', linesBefore).reduce((sum, line) => sum + line.length + 1, 0) };
}
