import { holdsJinja } from '../../values/raw-value.js';
import { Undefined } from '../../values/undefined.js';
import type { RunCaches } from '../caches.js';
import { MUTATOR_NAMES } from '../methods/index.js';
import { placed, type Origin } from '../runtime/origin.js';
import type { Execute, Program } from '../runtime/frame.js';
import { parseExpression, parseTemplate } from '../syntax/parse.js';
import { FILE_SYNTAX, INLINE_SYNTAX, TemplateSyntaxError, type Syntax } from '../syntax/syntax.js';
import { allNodes, type AnyNode, type Expr, type Statement } from '../syntax/tree.js';
import type { Compiler } from './compiler.js';
import { compileExpression } from './expressions.js';
import { scopeNames, type ScopeNames } from './hidden-names.js';
import { compileStatement } from './statements.js';

const inlinePrograms = (): Map<string, Program> => new Map();

/** A value in a playbook or vars file. */
export const inlineProgram = cached((origin) => templateProgram(origin, INLINE_SYNTAX, true), inlinePrograms);

/** Code without braces, such as `var` of `debug`. */
export const expressionProgram = cached((origin) => bareProgram(origin, false));

export const conditionProgram = cached((origin) => bareProgram(origin, true));

/** The string constants that look like templates, of all values that the run has rendered. */
export function constantsWithJinja(caches: RunCaches): string[] {
  return [...caches.of(inlinePrograms).values()].flatMap(({ embedded }) => [...embedded]);
}

export function templateProgram(origin: Origin, base: Syntax, obeysHeader: boolean): Program {
  const { body, syntax } = parsed(origin, (source) => parseTemplate(source, base, obeysHeader));
  return compile(body, syntax, false);
}

function bareProgram(origin: Origin, rendersConstants: boolean): Program {
  return programOf(parsed(origin, parseExpression), rendersConstants);
}

export function programOf(expression: Expr, rendersConstants = false): Program {
  return compile(
    { typename: 'Output', colno: expression.colno, children: [expression] },
    FILE_SYNTAX,
    rendersConstants,
  );
}

/** The keys are texts of the user's own files, so a run's cache is no larger than they are. */
function cached(
  make: (origin: Origin) => Program,
  programsOfRun = (): Map<string, Program> => new Map(),
): (origin: Origin, caches: RunCaches) => Program {
  return (origin, caches) => {
    const programs = caches.of(programsOfRun);
    const known = programs.get(origin.source);
    if (known) return known;
    const program = make(origin);
    programs.set(origin.source, program);
    return program;
  };
}

function parsed<Tree>(origin: Origin, parse: (source: string) => Tree): Tree {
  try {
    return parse(origin.source);
  } catch (error) {
    throw error instanceof TemplateSyntaxError ? placed(error, origin, error.offset) : error;
  }
}

function compile(body: Statement, syntax: Syntax, rendersConstants: boolean): Program {
  const scopes = scopeNames(body);
  const compiler: Compiler = {
    expression: (node) => compileExpression(node, compiler),
    statement: (node) => entering(scopes.get(node), compileStatement(node, compiler)),
    blocks: new Map(),
    rendersConstants,
  };
  const nodes = allNodes(body);
  const constants = nodes.flatMap((node) =>
    node.typename === 'Literal' && typeof node.value === 'string' ? node.value : [],
  );
  return {
    execute: compiler.statement(body),
    blocks: compiler.blocks,
    syntax,
    writes:
      nodes.some((node) => mayWrite(node) || showsSharing(node)) || constants.some((text) => MUTATOR_NAMES.has(text)),
    embedded: new Set(rendersConstants ? [] : constants.filter(holdsJinja)),
  };
}

function entering(names: ScopeNames | undefined, execute: Execute): Execute {
  if (!names) return execute;
  return (frame, output) => {
    for (const name of names.hidden)
      frame.locals.set(name, new Undefined(`'${name}' is undefined until the template sets it`));
    frame.page.rendering.environment.rules.enterScope(names.fresh, frame);
    execute(frame, output);
  };
}

/** YAML marks a list or dict that occurs twice. Ansible's variables share none, where ours do until they are copied. */
function showsSharing(node: AnyNode): boolean {
  const name = node.typename === 'Filter' ? node.name : node.typename === 'Literal' ? node.value : undefined;
  return typeof name === 'string' && /\bto_(?:nice_)?yaml$/.test(name);
}

function mayWrite(node: AnyNode): boolean {
  // What another template will do is not known until it runs.
  return node.typename === 'Attribute' ? MUTATOR_NAMES.has(node.name) : 'template' in node;
}
