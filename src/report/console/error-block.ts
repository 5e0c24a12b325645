import type { Report } from '../../engine/events.js';
import { mayQuote } from '../../errors/excerpts.js';
import { lineAndColumn, type Position } from '../../errors/position.js';
import { toText } from '../../values/print.js';
import { indented, oneLine } from '../printable.js';
import { isCensored } from './shown-result.js';

/** Ansible calls these actions, since they run on the controller, and the rest modules. */
const ACTIONS = new Set(['add_host', 'assert', 'debug', 'fail', 'group_by', 'include_vars', 'pause', 'set_fact']);
const FAILED = 'Task failed: ';
const CONTEXT_LINES = 2;
const EXCERPT_WIDTH = 120;

/** The `[ERROR]` block that comes before a failed result: why, and where in the user's files. */
export function errorBlock(report: Report): string {
  const { task, fault, result } = report;
  const position = fault?.position ?? task.position;
  const { line, column } = lineAndColumn(position);
  // The task of an ad hoc command is in no file, and has a name in angle brackets.
  const origin = `Origin: ${oneLine(position.file.path)}${position.file.path.startsWith('<') ? '' : `:${line}:${column}`}`;
  if (isCensored(result)) return `[ERROR]: ${FAILED}the reason is hidden by no_log\n${origin}\n`;
  return [
    `[ERROR]: ${FAILED}${indented(reason(report).trimEnd())}`,
    origin,
    ...(mayQuote(position) ? ['', ...excerpt(position)] : []),
    ...(fault?.hint ? [`hint: ${indented(fault.hint)}`] : []),
    '',
  ].join('\n');
}

function reason({ task, fault, result, status }: Report): string {
  const message = fault?.message ?? (toText(result.get('msg') ?? '') || 'Unknown error.');
  if (message.startsWith(FAILED)) return message.slice(FAILED.length);
  if (fault?.position || status === 'unreachable') return message;
  return `${ACTIONS.has(task.builtin ?? '') ? 'Action' : 'Module'} failed: ${message}`;
}

function excerpt(position: Position): string[] {
  const { line, column } = lineAndColumn(position);
  const { text } = position.file;
  let above = 0;
  while (above < Math.min(CONTEXT_LINES, line - 1) && mayQuote(position, above + 1)) above++;
  const first = line - above;
  const gutter = String(line).length;
  const shown = text.split(/\r?\n/, line).slice(first - 1);
  return [
    ...shown.map((source, index) => `${String(first + index).padStart(gutter)} ${shortened(source)}`.trimEnd()),
    ...(column <= EXCERPT_WIDTH ? [`${' '.repeat(gutter + column)}^ column ${column}`] : []),
  ];
}

function shortened(source: string): string {
  const text = oneLine(source.replaceAll('\t', ' '));
  return text.length > EXCERPT_WIDTH ? `${text.slice(0, EXCERPT_WIDTH - 3)}...` : text;
}
