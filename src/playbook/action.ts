import type { Position } from '../errors/position.js';
import { didYouMean } from '../errors/suggest.js';
import { LoadError } from '../errors/user-error.js';
import { nativeModule } from '../modules/registry.js';
import { isRawDict, sourceText, TemplateText, trustedText, type RawDict, type RawValue } from '../values/raw-value.js';
import { parseKeyValues } from '../yaml/key-value.js';
import type { SourceDict } from '../yaml/source-nodes.js';
import { writtenText } from './fields.js';
import { KEYWORDS, keywordsAt } from './schema/keywords.js';
import { unknownKeyword } from './schema/validate.js';
import type { Action, Directive } from './tree.js';

const DIRECTIVES: readonly Directive[] = ['meta', 'include_tasks', 'include_role', 'import_tasks', 'import_role'];

export function builtinName(name: string): string {
  return name.replace(/^ansible\.(builtin|legacy)\./, '');
}

/** The module that a task calls, and its arguments, in whichever of the forms they were written. */
export function parseAction(node: SourceDict, place: 'task' | 'handler'): Action {
  const key = actionKey(node, place);
  const position = node.keyPosition(key);
  const written = node.get(key) ?? null;
  const { name, value } = isActionKeyword(key) ? splitAction(written, position) : { name: key, value: written };
  if (builtinName(name) === 'import_playbook') {
    throw new LoadError('import_playbook belongs at the top level of a playbook, not among tasks', { position });
  }

  const more = node.get('args');
  const argsFor = (module: string): RawDict => {
    const inline = inlineArguments(module, value, node.valuePosition(key));
    return isRawDict(more) ? new Map([...more, ...inline]) : inline;
  };
  return {
    name,
    position,
    directive: directiveOf(name),
    args: argsFor(name),
    argsTemplate: more instanceof TemplateText ? more : undefined,
    templated: name.includes('{{') ? { name: new TemplateText(name, position), argsFor } : undefined,
  };
}

function directiveOf(name: string): Directive | undefined {
  return DIRECTIVES.find((directive) => directive === builtinName(name));
}

function actionKey(node: SourceDict, place: 'task' | 'handler'): string {
  const keys = [...node.keys()].map(String);
  const candidates = keys.filter(
    (key) => isActionKeyword(key) || !(KEYWORDS.get(key)?.places.includes(place) || key.startsWith('with_')),
  );
  const [first, second] = candidates;
  if (first === undefined) throw new LoadError('this task names no module', { position: node.position });
  const isMisplaced = (key: string): boolean => KEYWORDS.has(key) && !looksLikeModule(key);
  const misplaced = candidates.find(isMisplaced);
  if (misplaced !== undefined) throw unknownKeyword(place, node, misplaced);
  if (second === undefined) return first;

  const strangers = candidates.filter((key) => !looksLikeModule(key));
  const stranger = strangers.find((key) => didYouMean(key, keywordsAt(place))) ?? strangers.at(-1);
  if (stranger !== undefined) throw unknownKeyword(place, node, stranger);
  throw new LoadError(`this task names two modules, "${first}" and "${second}"`, {
    position: node.keyPosition(second),
  });
}

function looksLikeModule(key: string): boolean {
  const isOurs = directiveOf(key) !== undefined || nativeModule(key) !== undefined;
  return isOurs || key.includes('.') || isActionKeyword(key) || key === 'include' || key === 'import_playbook';
}

function isActionKeyword(key: string): boolean {
  return key === 'action' || key === 'local_action';
}

/** `action: copy src=a` and `action: {module: copy, src: a}`. */
function splitAction(written: RawValue, position: Position): { name: string; value: RawValue } {
  const whole = isRawDict(written) ? written.get('module') : written;
  const [, name, rest = ''] = /^\s*((?:\{\{.*?\}\}|\S)+)\s*(.*)$/s.exec(sourceText(whole) ?? '') ?? [];
  if (name === undefined) throw new LoadError('this action names no module', { position });
  const inline = whole instanceof TemplateText ? trustedText(rest, position) : rest;
  if (!isRawDict(written)) return { name, value: inline };
  const nested = written.get('args');
  const others = [...written].filter(([key]) => key !== 'module' && key !== 'args');
  return {
    name,
    value: new Map([...inlineArguments(name, inline, position), ...others, ...(isRawDict(nested) ? nested : [])]),
  };
}

function inlineArguments(module: string, value: RawValue, position: Position): RawDict {
  if (value === null) return new Map();
  if (isRawDict(value)) return value;
  if (Array.isArray(value)) {
    throw new LoadError(`the arguments of ${module} must be a mapping or text, not a list`, { position });
  }
  const commandLine = nativeModule(module)?.takesCommandLine === true;
  const args = parseKeyValues(writtenText(value), { commandLine, position });
  // Text that holds Jinja and is no template was marked `!unsafe`, and its parts must stay so.
  return typeof value === 'string' ? new Map([...args].map(([key, item]) => [key, sourceText(item) ?? item])) : args;
}
