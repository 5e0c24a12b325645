import { UserError } from '../../errors/user-error.js';
import { requireText, wrongType } from '../../values/arguments.js';
import { PyFunction, type CallArguments } from '../../values/function.js';
import { itemsOf } from '../../values/iterate.js';
import { typeName } from '../../values/print.js';
import { defined, Undefined } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import { Mutator } from '../methods/table.js';
import { deferred, firstUndefined } from '../runtime/faults.js';
import { LookupFunction } from '../runtime/lookup.js';
import { Macro } from '../runtime/macro.js';
import { noteNewText } from '../runtime/marks.js';
import { noted } from '../runtime/origin.js';
import { asLiteral, passed, passedArguments } from '../runtime/passing.js';
import { filterNamed, testNamed } from '../runtime/plugins.js';
import type { Evaluate, Frame, Rendering } from '../runtime/frame.js';
import { counted } from '../runtime/trail.js';
import { allNodes, type ArgumentList, type NodeOf } from '../syntax/tree.js';
import type { Compiler } from './compiler.js';

export function compileCall(node: NodeOf<'Call'>, compiler: Compiler): Evaluate {
  const target = compiler.expression(node.target);
  const args = compileArguments(node.args, compiler);
  return (frame) => {
    const [callee, given] = [target(frame), args(frame)];
    try {
      return noted(counted(call(callee, given, frame.page.rendering)), frame.origin, node.colno);
    } catch (error) {
      return noted(putOff(error, frame), frame.origin, node.colno);
    }
  };
}

/** The methods whose result is new, but holds the parts of their list or dict. */
const REVEALING = new Set(['values', 'items', 'copy']);

/** The methods whose result is one of the values that they were given. */
const CHOOSING = new Set(['get', 'pop', 'setdefault']);

function call(callee: Value, args: CallArguments, { writable, copiesLiterals, environment }: Rendering): Value {
  const { defersFaults } = environment.rules;
  if (callee instanceof Undefined) return defersFaults ? callee : callee.fail();
  if (!(callee instanceof PyFunction)) {
    return firstUndefined(args) ?? notCallable(callee);
  }
  const missing = callee.acceptsUndefined || !defersFaults ? undefined : firstUndefined(args);
  if (missing) return missing;
  if (!writable && callee instanceof Mutator) {
    throw new UserError(`${callee.name}() changes its list or dict, so its name must be written out in the template`);
  }
  const given = copiesLiterals ? passedArguments(args) : args;
  if (callee instanceof LookupFunction) {
    const [name = null, ...terms] = given.positional;
    const { positional, named } = environment.rules.lookupArguments(name, { ...given, positional: terms }, environment);
    const found = callee.call({ positional: [name, ...positional], named });
    return defersFaults ? found : defined(found);
  }
  const result = environment.rules.call(callee, given, environment);
  if (!CHOOSING.has(callee.name)) noteNewText(result);
  if (!copiesLiterals) return result;
  return passed(REVEALING.has(callee.name) && !(callee instanceof Macro) ? asLiteral(result) : result);
}

function notCallable(value: Value): never {
  throw new UserError(`'${typeName(value)}' object is not callable`);
}

function putOff(error: unknown, { page }: Frame): Value {
  if (!page.rendering.environment.rules.defersFaults) throw error;
  return deferred(error);
}

export function compilePlugin(node: NodeOf<'Filter' | 'Test'>, compiler: Compiler): Evaluate {
  const target = compiler.expression(node.target);
  const args = compileArguments(node.args, compiler);
  const [kind, pluginNamed] =
    node.typename === 'Filter' ? (['filter', filterNamed] as const) : (['test', testNamed] as const);
  return (frame) => {
    const { environment, copiesLiterals } = frame.page.rendering;
    // Found when reached: roles name filters of collections in branches that they never take.
    const plugin = environment.rules.plugin(node.name, pluginNamed(node.name, environment.services), kind);
    const [input, given] = [target(frame), args(frame)];
    try {
      const result = copiesLiterals
        ? plugin(passed(input), passedArguments(given), environment)
        : plugin(input, given, environment);
      return noted(result === input ? result : counted(result), frame.origin, node.colno);
    } catch (error) {
      return noted(putOff(error, frame), frame.origin, node.colno);
    }
  };
}

const NO_NAMES: ReadonlyMap<string, Value> = new Map();

function compileArguments(list: ArgumentList, compiler: Compiler): (frame: Frame) => CallArguments {
  const positional = list.positional.map(compiler.expression);
  const named = list.named.map(([name, value]) => [name, compiler.expression(value)] as const);
  const spread = list.spread && compiler.expression(list.spread);
  const spreadNamed = list.spreadNamed && compiler.expression(list.spreadNamed);
  return (frame) => {
    const listed = positional.map((value) => value(frame));
    const all = spread ? [...listed, ...itemsOf(spread(frame))] : listed;
    if (named.length === 0 && !spreadNamed) return { positional: all, named: NO_NAMES };
    const byName = new Map(named.map(([name, value]) => [name, value(frame)]));
    if (spreadNamed) addNamed(byName, spreadNamed(frame));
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
  return (frame) => new Macro(definition, frame);
}
