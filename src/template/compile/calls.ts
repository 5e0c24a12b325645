import { UserError } from '../../errors/user-error.js';
import { requireText, wrongType } from '../../values/arguments.js';
import { PyFunction, type CallArguments } from '../../values/function.js';
import { itemsOf } from '../../values/iterate.js';
import { typeName } from '../../values/print.js';
import { Undefined } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import { Mutator } from '../methods/table.js';
import { deferred, firstUndefined } from '../runtime/faults.js';
import { Macro } from '../runtime/macro.js';
import { noted } from '../runtime/origin.js';
import { asLiteral, passed, passedArguments } from '../runtime/passing.js';
import { filterNamed, testNamed } from '../runtime/plugins.js';
import type { Evaluate, Scope } from '../runtime/scope.js';
import { counted } from '../runtime/trail.js';
import { allNodes, type ArgumentList, type NodeOf } from '../syntax/tree.js';
import type { Compiler } from './compiler.js';

export function compileCall(node: NodeOf<'Call'>, compiler: Compiler): Evaluate {
  const target = compiler.expression(node.target);
  const args = compileArguments(node.args, compiler);
  return (scope) => {
    const [callee, given] = [target(scope), args(scope)];
    try {
      return noted(counted(call(callee, given, scope.page.rendering.writable)), scope.origin, node.colno);
    } catch (error) {
      return noted(deferred(error), scope.origin, node.colno);
    }
  };
}

/** The methods whose result is new, but holds the parts of their list or dict. */
const REVEALING = new Set(['values', 'items', 'copy']);

function call(callee: Value, args: CallArguments, writable: boolean): Value {
  if (callee instanceof Undefined) return callee;
  const missing = callee instanceof PyFunction && callee.acceptsUndefined ? undefined : firstUndefined(args);
  if (missing) return missing;
  if (!(callee instanceof PyFunction)) throw new UserError(`'${typeName(callee)}' object is not callable`);
  if (!writable && callee instanceof Mutator) {
    throw new UserError(`${callee.name}() changes its list or dict, so its name must be written out in the template`);
  }
  if (!writable) return callee.call(args);
  const result = callee.call(passedArguments(args));
  return passed(REVEALING.has(callee.name) && !(callee instanceof Macro) ? asLiteral(result) : result);
}

export function compilePlugin(node: NodeOf<'Filter' | 'Test'>, compiler: Compiler): Evaluate {
  const target = compiler.expression(node.target);
  const args = compileArguments(node.args, compiler);
  const pluginNamed = node.typename === 'Filter' ? filterNamed : testNamed;
  return (scope) => {
    const { environment, writable } = scope.page.rendering;
    // Found when reached: roles name filters of collections in branches that they never take.
    const plugin = pluginNamed(node.name, environment.services);
    const [input, given] = [target(scope), args(scope)];
    try {
      const result = writable
        ? plugin(passed(input), passedArguments(given), environment)
        : plugin(input, given, environment);
      return noted(result === input ? result : counted(result), scope.origin, node.colno);
    } catch (error) {
      return noted(deferred(error), scope.origin, node.colno);
    }
  };
}

const NO_NAMES: ReadonlyMap<string, Value> = new Map();

function compileArguments(list: ArgumentList, compiler: Compiler): (scope: Scope) => CallArguments {
  const positional = list.positional.map(compiler.expression);
  const named = list.named.map(([name, value]) => [name, compiler.expression(value)] as const);
  const spread = list.spread && compiler.expression(list.spread);
  const spreadNamed = list.spreadNamed && compiler.expression(list.spreadNamed);
  return (scope) => {
    const listed = positional.map((value) => value(scope));
    const all = spread ? [...listed, ...itemsOf(spread(scope))] : listed;
    if (named.length === 0 && !spreadNamed) return { positional: all, named: NO_NAMES };
    const byName = new Map(named.map(([name, value]) => [name, value(scope)]));
    if (spreadNamed) addNamed(byName, spreadNamed(scope));
    return { positional: all, named: byName };
  };
}

function addNamed(named: Map<string, Value>, entries: Value): void {
  if (!(entries instanceof Map)) throw wrongType(entries, 'what follows **', 'a dict');
  for (const [key, value] of entries) {
    const name = requireText(key, 'the name of an argument');
    if (named.has(name)) throw new UserError(`the argument '${name}' is given twice`);
    named.set(name, value);
  }
}

export function compileMacro(node: NodeOf<'Macro'>, compiler: Compiler): Evaluate {
  const mentioned = new Set(allNodes(node.body).map((part) => part.typename === 'Symbol' && part.value));
  const takes = (special: string): boolean =>
    mentioned.has(special) && !node.parameters.some(({ name }) => name === special);
  const definition = {
    name: node.name,
    parameters: node.parameters.map(({ name, fallback }) => ({
      name,
      fallback: fallback ? compiler.expression(fallback) : undefined,
    })),
    body: compiler.statement(node.body),
    takes: { varargs: takes('varargs'), kwargs: takes('kwargs'), caller: takes('caller') },
  };
  return (scope) => new Macro(definition, scope);
}
