import { UserError } from '../../errors/user-error.js';
import { itemsOf } from '../../values/iterate.js';
import { toText } from '../../values/print.js';
import { isTruthy } from '../../values/truth.js';
import { Undefined } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import { Loop } from '../runtime/loop.js';
import { placed } from '../runtime/origin.js';
import type { Output } from '../runtime/output.js';
import type { Execute, Frame } from '../runtime/frame.js';
import { Namespace } from '../runtime/stateful.js';
import { visiting } from '../runtime/trail.js';
import type { NodeOf, Statement, Target } from '../syntax/tree.js';
import type { Compiler } from './compiler.js';
import { compileBlock, compileExtends, compileFromImport, compileImport, compileInclude } from './composition.js';

export function compileStatement(node: Statement, compiler: Compiler): Execute {
  const execute = compileByKind(node, compiler);
  if (node.typename === 'NodeList') return execute;
  return (frame, output) => {
    try {
      execute(frame, output);
    } catch (error) {
      throw placed(error, frame.origin, node.colno);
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
      return withBlock(node, compiler);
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
  return (frame, output) => {
    for (const step of steps) if (!output.jump) step(frame, output);
  };
}

function ofExtension(name: string, execute: Execute): Execute {
  const extension = `jinja2.ext.${name}`;
  return (frame, output) => {
    const enabled = frame.page.rendering.environment.services.setting('DEFAULT_JINJA2_EXTENSIONS') ?? '';
    if (!toText(enabled).includes(extension)) {
      throw new UserError('this tag is not enabled', { hint: `add ${extension} to jinja2_extensions in ansible.cfg` });
    }
    execute(frame, output);
  };
}

function print(node: NodeOf<'Output'>, compiler: Compiler): Execute {
  const values = node.children.map(compiler.expression);
  return (frame, output) => {
    if (!output.muted) for (const value of values) output.write(value(frame));
  };
}

function branch(node: NodeOf<'If'>, compiler: Compiler): Execute {
  const condition = compiler.expression(node.cond);
  const ifTrue = compiler.statement(node.body);
  const ifFalse = node.else_ && compiler.statement(node.else_);
  return (frame, output) => {
    const isTaken = isTruthy(condition(frame));
    noteBranch(frame, node.colno, isTaken);
    (isTaken ? ifTrue : ifFalse)?.(frame, output);
  };
}

function noteBranch({ page, origin }: Frame, offset: number, isTaken: boolean): void {
  page.rendering.environment.services.onBranch?.(origin, offset, isTaken);
}

function forLoop(node: NodeOf<'For'>, compiler: Compiler): Execute {
  const source = compiler.expression(node.items);
  const condition = node.cond && compiler.expression(node.cond);
  const body = compiler.statement(node.body);
  const ifEmpty = node.else_ && compiler.statement(node.else_);
  const { target } = node;
  const turnWith =
    target.typename === 'Name'
      ? (item: Value, outer: Frame) => outer.with(target.name, item)
      : (item: Value, outer: Frame) => assign(target, item, outer.inner());

  const walk = (items: Value, depth: number, frame: Frame, output: Output): void => {
    const loop = new Loop(itemsOf(items), {
      depth,
      keeps: condition ? (item) => isTruthy(condition(turnWith(item, frame))) : undefined,
      recurse: node.recursive
        ? (inner) => visiting({ name: 'loop' }, () => printed(inner, depth + 1, frame))
        : undefined,
    });
    const inLoop = frame.with('loop', loop);
    let hasEndedATurn = false;
    const first = loop.advance();
    noteBranch(frame, node.colno, first !== undefined);
    for (let item = first; item !== undefined; item = loop.advance()) {
      body(turnWith(item, inLoop), output);
      const { jump } = output;
      output.jump = undefined;
      if (jump === 'break') break;
      hasEndedATurn ||= !jump;
    }
    if (!hasEndedATurn) ifEmpty?.(frame.inner(), output);
  };
  const printed = (items: Value, depth: number, frame: Frame): Value =>
    frame.capture((_, output) => walk(items, depth, frame, output));

  return (frame, output) => walk(source(frame), 0, frame, output);
}

function assignment(node: NodeOf<'Set'>, compiler: Compiler): Execute {
  const value = compiler.expression(node.value);
  return (frame) => assign(node.target, value(frame), frame);
}

function withBlock(node: NodeOf<'With'>, compiler: Compiler): Execute {
  const bindings = node.bindings.map(([target, value]) => [target, compiler.expression(value)] as const);
  const body = compiler.statement(node.body);
  return (frame, output) => {
    const inner = frame.inner();
    for (const [target, value] of bindings) assign(target, value(frame), inner);
    body(inner, output);
  };
}

function assign(target: Target, value: Value, frame: Frame): Frame {
  if (target.typename === 'Name') frame.locals.set(target.name, value);
  else if (target.typename === 'Field') namespaceNamed(target.namespace, frame).fields.set(target.name, value);
  else unpack(target.targets, itemsOf(value), frame);
  return frame;
}

function namespaceNamed(name: string, frame: Frame): Namespace {
  const found = frame.find(name);
  if (found instanceof Namespace) return found;
  if (found instanceof Undefined) found.fail();
  throw new UserError(`cannot set an attribute of '${name}', which is not a namespace`, {
    hint: `make it one with {% set ${name} = namespace() %}`,
  });
}

function unpack(targets: readonly Target[], items: readonly Value[], frame: Frame): void {
  if (items.length !== targets.length) {
    throw new UserError(`cannot unpack ${items.length} value(s) into ${targets.length} names`);
  }
  for (const [index, target] of targets.entries()) assign(target, items[index] ?? null, frame);
}
