import { UserError } from '../../errors/user-error.js';
import { itemsOf } from '../../values/iterate.js';
import { toText } from '../../values/print.js';
import { isTruthy } from '../../values/truth.js';
import { Undefined } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import { Loop } from '../runtime/loop.js';
import { placed } from '../runtime/origin.js';
import type { Output } from '../runtime/output.js';
import type { Execute, Scope } from '../runtime/scope.js';
import { Namespace } from '../runtime/stateful.js';
import { visiting } from '../runtime/trail.js';
import type { NodeOf, Statement, Target } from '../syntax/tree.js';
import type { Compiler } from './compiler.js';
import { compileBlock, compileExtends, compileFromImport, compileImport, compileInclude } from './composition.js';

export function compileStatement(node: Statement, compiler: Compiler): Execute {
  const execute = compileByKind(node, compiler);
  if (node.typename === 'NodeList') return execute;
  return (scope, output) => {
    try {
      execute(scope, output);
    } catch (error) {
      throw placed(error, scope.origin, node.colno);
    }
  };
}

function compileByKind(node: Statement, compiler: Compiler): Execute {
  switch (node.typename) {
    case 'NodeList':
      return inTurn(node.children.map(compiler.statement));
    case 'Output':
      return print(node, compiler);
    case 'If':
      return branch(node, compiler);
    case 'For':
      return forLoop(node, compiler);
    case 'Set':
      return assignment(node, compiler);
    case 'Do':
      return ofExtension('do', compiler.expression(node.value));
    case 'Jump':
      return ofExtension('loopcontrols', (_, output) => (output.jump = node.kind));
    case 'With':
      return withScope(node, compiler);
    case 'Block':
      return compileBlock(node, compiler);
    case 'Extends':
      return compileExtends(node, compiler);
    case 'Include':
      return compileInclude(node, compiler);
    case 'Import':
      return compileImport(node, compiler);
    case 'FromImport':
      return compileFromImport(node, compiler);
  }
}

function inTurn(steps: readonly Execute[]): Execute {
  return (scope, output) => {
    for (const step of steps) if (!output.jump) step(scope, output);
  };
}

function ofExtension(name: string, execute: Execute): Execute {
  const extension = `jinja2.ext.${name}`;
  return (scope, output) => {
    const enabled = scope.page.rendering.environment.services.setting('DEFAULT_JINJA2_EXTENSIONS') ?? '';
    if (!toText(enabled).includes(extension)) {
      throw new UserError('this tag is not enabled', { hint: `add ${extension} to jinja2_extensions in ansible.cfg` });
    }
    execute(scope, output);
  };
}

function print(node: NodeOf<'Output'>, compiler: Compiler): Execute {
  const values = node.children.map(compiler.expression);
  return (scope, output) => {
    if (!output.muted) for (const value of values) output.write(value(scope));
  };
}

function branch(node: NodeOf<'If'>, compiler: Compiler): Execute {
  const condition = compiler.expression(node.cond);
  const ifTrue = compiler.statement(node.body);
  const ifFalse = node.else_ && compiler.statement(node.else_);
  return (scope, output) => {
    const isTaken = isTruthy(condition(scope));
    noteBranch(scope, node.colno, isTaken);
    (isTaken ? ifTrue : ifFalse)?.(scope, output);
  };
}

function noteBranch({ page, origin }: Scope, offset: number, isTaken: boolean): void {
  page.rendering.environment.services.onBranch?.(origin, offset, isTaken);
}

function forLoop(node: NodeOf<'For'>, compiler: Compiler): Execute {
  const source = compiler.expression(node.items);
  const condition = node.cond && compiler.expression(node.cond);
  const body = compiler.statement(node.body);
  const ifEmpty = node.else_ && compiler.statement(node.else_);

  const walk = (items: Value, depth: number, scope: Scope, output: Output): void => {
    const turnWith = (item: Value): Scope => assign(node.target, item, scope.inner());
    const loop = new Loop(itemsOf(items), {
      depth,
      keeps: condition ? (item) => isTruthy(condition(turnWith(item))) : undefined,
      recurse: node.recursive
        ? (inner) => visiting({ name: 'loop' }, () => printed(inner, depth + 1, scope))
        : undefined,
    });
    let hasEndedATurn = false;
    const first = loop.advance();
    noteBranch(scope, node.colno, first !== undefined);
    for (let item = first; item !== undefined; item = loop.advance()) {
      const turn = turnWith(item);
      turn.locals.set('loop', loop);
      body(turn, output);
      const { jump } = output;
      output.jump = undefined;
      if (jump === 'break') break;
      hasEndedATurn ||= !jump;
    }
    if (!hasEndedATurn) ifEmpty?.(scope.inner(), output);
  };
  const printed = (items: Value, depth: number, scope: Scope): Value =>
    scope.capture((_, output) => walk(items, depth, scope, output));

  return (scope, output) => walk(source(scope), 0, scope, output);
}

function assignment(node: NodeOf<'Set'>, compiler: Compiler): Execute {
  const value = compiler.expression(node.value);
  return (scope) => assign(node.target, value(scope), scope);
}

function withScope(node: NodeOf<'With'>, compiler: Compiler): Execute {
  const bindings = node.bindings.map(([target, value]) => [target, compiler.expression(value)] as const);
  const body = compiler.statement(node.body);
  return (scope, output) => {
    const inner = scope.inner();
    for (const [target, value] of bindings) assign(target, value(scope), inner);
    body(inner, output);
  };
}

function assign(target: Target, value: Value, scope: Scope): Scope {
  if (target.typename === 'Name') scope.locals.set(target.name, value);
  else if (target.typename === 'Field') namespaceNamed(target.namespace, scope).fields.set(target.name, value);
  else unpack(target.targets, itemsOf(value), scope);
  return scope;
}

function namespaceNamed(name: string, scope: Scope): Namespace {
  const found = scope.find(name);
  if (found instanceof Namespace) return found;
  if (found instanceof Undefined) found.fail();
  throw new UserError(`cannot set an attribute of '${name}', which is not a namespace`, {
    hint: `make it one with {% set ${name} = namespace() %}`,
  });
}

function unpack(targets: readonly Target[], items: readonly Value[], scope: Scope): void {
  if (items.length !== targets.length) {
    throw new UserError(`cannot unpack ${items.length} value(s) into ${targets.length} names`);
  }
  for (const [index, target] of targets.entries()) assign(target, items[index] ?? null, scope);
}
