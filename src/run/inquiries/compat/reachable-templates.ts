// Which variables and templates a run reads shows only as it runs, so a report looks into all that it could.
import { dirname, join, resolve } from 'node:path';
import { isFile } from '../../../disk/status.js';
import type { Project } from '../../../engine/run.js';
import { attempt, attemptOr } from '../../../errors/attempt.js';
import { UserError } from '../../../errors/user-error.js';
import { nativeModule } from '../../../modules/registry.js';
import type { Play, Task } from '../../../playbook/tree.js';
import type { Templater } from '../../../template/contract.js';
import { searchFolders } from '../../../template/search-path.js';
import { FILE_SYNTAX, fileSyntax, type Syntax } from '../../../template/syntax/syntax.js';
import { sourceText, type RawDict, type RawValue } from '../../../values/raw-value.js';
import { PlayVariables } from '../../../vars/play-variables.js';
import { VarsFiles } from '../../../vars/vars-files.js';
import { missing } from './finding.js';
import { filesFitting, filesUnder } from './possible-files.js';
import type { TemplateScan } from './template-scan.js';

const VARIABLE_FILE = /\.(ya?ml|json)$/;

/** The dicts of variables that a play may see, but for those of files that its tasks include. */
export function variablesOf(project: Project, play: Play, tasks: readonly Task[], scan: TemplateScan): RawDict[] {
  const { inventory, services, variables } = project;
  const templater = (): Templater =>
    new PlayVariables(variables, play, play.publicRoles).templater(undefined, play.scope);
  const files = attempt(() => new VarsFiles(play, services).layers(templater, undefined));
  if (files instanceof UserError)
    scan.faults.push({ ...missing('vars_files', files, play.position), support: 'unchecked' });
  const extra = Array.from(
    variables.extra.keys(),
    (name) => [name, variables.extra.get(String(name)) ?? null] as const,
  );
  const dicts = new Set([
    play.vars,
    ...(files instanceof UserError ? [] : files),
    ...tasks.flatMap(({ scope }) => [...scope.roleDefaults, ...scope.roleVars, ...scope.vars, ...scope.parameters]),
    ...inventory.hostNames().flatMap((host) => inventory.variableLayers(host, play.folder)),
    new Map(extra),
  ]);
  return [...dicts];
}

/** A task's arguments, keywords and conditions, and the files that it may render or read variables from. */
export function scanTask(task: Task, play: Play, project: Project, scan: TemplateScan): void {
  const { action, scope, source, position, loop, changedWhen, failedWhen, until } = task;
  const module = action.directive || action.templated ? undefined : nativeModule(action.name)?.name;
  const expressions = expressionArguments(module, action.args);
  // As values, conditions and `name=value` words would be read as one template each.
  const keywords = [...source].filter(([key]) => !NOT_VALUES.test(String(key)) && key !== action.name);
  const values = [
    ...keywords.map(([, value]) => value),
    ...[...action.args].filter(([key]) => key !== 'that' || expressions.length === 0).map(([, value]) => value),
    ...[...scope.keywords.values()].map(({ value }) => value),
    ...scope.environment,
    ...scope.moduleDefaults.values(),
  ];
  const named = values.flatMap((value) => scan.value(value, position));
  const lookup = loop?.lookup === undefined ? [] : [{ source: `lookup('${loop.lookup}')`, position: loop.position }];
  const conditions = [...scope.when, ...changedWhen, ...failedWhen, ...until, ...(loop?.breakWhen ?? []), ...lookup];
  for (const condition of conditions) scan.condition(condition, position);
  for (const text of expressions) scan.condition({ source: text }, action.position);

  const folders = (subfolder: string): string[] => {
    const templater = new PlayVariables(project.variables, play, []).templater(undefined, scope);
    return attemptOr([], () => searchFolders(templater)).flatMap((folder) => [join(folder, subfolder), folder]);
  };
  const argument = (...names: string[]): string =>
    names.map((name) => sourceText(action.args.get(name))).find(Boolean) ?? '';
  if (named.length > 0) scanFiles(named, folders('templates'), FILE_SYNTAX, scan);
  if (module === 'ansible.builtin.template') {
    scanFiles([argument('src')], folders('templates'), syntaxOf(action.args), scan);
  } else if (module === 'ansible.builtin.include_vars') {
    const paths = filesFitting(argument('file', '_raw_params'), folders('vars'), 'vars');
    const inFolder =
      argument('dir') === '' ? [] : folders('vars').flatMap((at) => filesUnder(resolve(at, argument('dir'))));
    for (const path of [...paths, ...inFolder]) scanVariableFile(path, project, scan);
  }
}

/** What no task names in so many words may yet be named by a variable. */
export function scanRoleFiles(folder: string, project: Project, scan: TemplateScan): void {
  for (const path of filesUnder(join(folder, 'vars'))) scanVariableFile(path, project, scan);
  for (const path of filesUnder(join(folder, 'templates'))) scan.file(path, FILE_SYNTAX, false);
}

export function scanFiles(
  names: readonly string[],
  folders: readonly string[],
  syntax: Syntax,
  scan: TemplateScan,
): void {
  for (const name of names) {
    for (const path of filesFitting(name, folders, 'templates')) {
      const inner = scan.file(path, syntax, !name.includes('{{') || path.endsWith('.j2'));
      scanFiles(inner, [...folders, dirname(path)], syntax, scan);
    }
  }
}

function scanVariableFile(path: string, { sources }: Project, scan: TemplateScan): void {
  if (!VARIABLE_FILE.test(path) || !isFile(path)) return;
  const data = attempt(() => sources.loadData(path));
  if (data instanceof UserError) scan.faults.push({ ...missing('variables', data), support: 'unchecked' });
  else scan.value(data, { file: { path, text: '' }, offset: 0 });
}

const NOT_VALUES = /^(when|changed_when|failed_when|until|action|local_action|loop_control)$/;

function expressionArguments(module: string | undefined, args: RawDict): string[] {
  const texts = (raw: RawValue | undefined): string[] => [raw].flat().flatMap((item) => sourceText(item) ?? []);
  if (module === 'ansible.builtin.assert') return texts(args.get('that'));
  return module === 'ansible.builtin.debug' ? texts(args.get('var')).filter((text) => !text.includes('{{')) : [];
}

function syntaxOf(args: RawDict): Syntax {
  const mark = (name: string): string | undefined => {
    const text = sourceText(args.get(`${name}_string`));
    return text?.includes('}}') && text.includes('{{') ? undefined : text;
  };
  return fileSyntax({
    blockStart: mark('block_start'),
    blockEnd: mark('block_end'),
    variableStart: mark('variable_start'),
    variableEnd: mark('variable_end'),
    commentStart: mark('comment_start'),
    commentEnd: mark('comment_end'),
  });
}
