import type { HostReader } from '../../host/access.js';
import { contentOf, inspectFile, type InspectedFile } from '../../host/files/inspect.js';
import { UTF8 } from '../../values/encoding.js';
import { writeChange, type ContentOptions } from '../files/plan-content.js';
import type { Change, TaskContext } from '../module.js';

/** A file of settings. One that is missing is empty. */
export interface TextFile {
  readonly file: InspectedFile;
  readonly text: string;
  /** Without their ends. */
  readonly lines: readonly string[];
}

export async function readTextFile(reader: HostReader, path: string): Promise<TextFile> {
  const file = await inspectFile(reader, path, { follow: true, content: true });
  const text = UTF8.decode(contentOf(file) ?? Buffer.alloc(0));
  return { file, text, lines: linesOf(text) };
}

export function writeLines(
  { file }: TextFile,
  lines: readonly string[],
  task: TaskContext,
  options: ContentOptions = {},
): Change {
  return writeChange(file, UTF8.encode(textOf(lines)), options, task);
}

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

export function textOf(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}

/** The lines with `NAME=…` set to `line`, which is added at the end if there is none. */
export function withAssignment(lines: readonly string[], name: string, line: string): string[] {
  const assigns = (old: string): boolean => old.trimStart().startsWith(`${name}=`);
  return lines.some(assigns) ? lines.map((old) => (assigns(old) ? line : old)) : [...lines, line];
}

export function assignedValue(lines: readonly string[], name: string): string | undefined {
  const line = lines.find((candidate) => candidate.trimStart().startsWith(`${name}=`));
  return line
    ?.trim()
    .slice(name.length + 1)
    .replace(/^"(.*)"$/, '$1');
}
