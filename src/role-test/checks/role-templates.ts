import { join } from 'node:path';
import { attempt } from '../../errors/attempt.js';
import { LIMITS } from '../../errors/limits.js';
import { statusOf } from '../../disk/status.js';
import type { SourceFile } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import type { Task } from '../../playbook/tree.js';
import type { FileSyntax } from '../../template/contract.js';
import { placed } from '../../template/runtime/origin.js';
import { parseTemplate, withPlainNewlines } from '../../template/syntax/parse.js';
import { fileSyntax, TemplateSyntaxError } from '../../template/syntax/syntax.js';
import type { Statement } from '../../template/syntax/tree.js';
import { filesUnder } from '../files-under.js';
import { readSource } from '../section.js';
import { literalSource, moduleOf } from './literal-source.js';

export interface RoleTemplate {
  readonly file: SourceFile;
  /** Or why it does not parse. */
  readonly tree: Statement | UserError;
}

const DELIMITERS = {
  blockStart: 'block_start_string',
  blockEnd: 'block_end_string',
  variableStart: 'variable_start_string',
  variableEnd: 'variable_end_string',
  commentStart: 'comment_start_string',
  commentEnd: 'comment_end_string',
} as const satisfies Partial<Record<keyof FileSyntax, string>>;

/**
 * The files that `template` tasks name, and the rest of `templates/`. Of the rest, one that does not parse is left out
 * unless it is sure to be Jinja with the usual delimiters.
 */
export function roleTemplates(folder: string, tasks: readonly Task[], playbookFolder: string): RoleTemplate[] {
  const named = new Map<string, Task>();
  let hasOtherDelimiters = false;
  for (const task of tasks.filter((candidate) => moduleOf(candidate) === 'ansible.builtin.template')) {
    const path = literalSource(task, playbookFolder)?.found;
    const isKnown = typeof path === 'string' && hasLiteralDelimiters(task);
    if (isKnown) named.set(path, task);
    hasOtherDelimiters ||= !isKnown && mayHaveDelimiters(task);
  }
  const paths = new Set([...filesUnder(join(folder, 'templates')), ...named.keys()]);
  return [...paths]
    .filter(
      (path) =>
        path.startsWith(`${folder}/`) && (statusOf(path)?.size ?? 0) <= LIMITS.fileBytes && statusOf(path)?.isFile(),
    )
    .map((path) => readTemplate(path, named.get(path)))
    .filter(
      ({ file, tree }) =>
        !(tree instanceof UserError) || named.has(file.path) || (file.path.endsWith('.j2') && !hasOtherDelimiters),
    );
}

function readTemplate(path: string, task: Task | undefined): RoleTemplate {
  const file = { path, text: withPlainNewlines(readSource(path).text) };
  const delimiters = Object.entries(DELIMITERS).map(([option, argument]) => [
    option,
    task?.action.args.get(argument)?.toString(),
  ]);
  const tree = attempt(() => parseTemplate(file.text, fileSyntax(Object.fromEntries(delimiters))).body);
  const offset = tree instanceof TemplateSyntaxError ? tree.offset : 0;
  return { file, tree: placed(tree, { source: file.text, position: { file, offset: 0 } }, offset) };
}

function mayHaveDelimiters(task: Task): boolean {
  return !hasLiteralDelimiters(task) || Object.values(DELIMITERS).some((name) => task.action.args.has(name));
}

function hasLiteralDelimiters({ action: { args, argsTemplate }, scope }: Task): boolean {
  const isLiteral = (name: string): boolean => !args.has(name) || typeof args.get(name) === 'string';
  return (
    Object.values(DELIMITERS).every(isLiteral) &&
    argsTemplate === undefined &&
    !scope.moduleDefaults.has('ansible.builtin.template')
  );
}
