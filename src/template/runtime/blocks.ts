// Inheritance: a template that `extends` another lends it blocks, and prints nothing of its own.
import { UserError } from '../../errors/user-error.js';
import { PyFunction } from '../../values/function.js';
import { Undefined } from '../../values/undefined.js';
import { PyObject, type Value } from '../../values/value.js';
import type { Output } from './output.js';
import { Frame, type Execute, type Family, type Page } from './frame.js';
import { countSteps, visiting } from './trail.js';

/** Runs a template, and then each that it extends. All share the names that are set at their top level. */
export function runFamily(page: Page, outer: Frame | undefined, output: Output, names?: Map<string, Value>): Frame {
  const top = new Frame(page, outer, names);
  const { family, program } = page;
  for (const [name, execute] of program.blocks) {
    family.blocks.set(name, [...(family.blocks.get(name) ?? []), { execute, top }]);
  }
  program.execute(top, output);
  const { next } = family;
  if (!next) return top;
  family.next = undefined;
  output.muted = false;
  const name = next.origin.position?.file.path ?? '';
  return visiting({ name }, () => runFamily({ ...page, ...next }, outer, output, top.locals));
}

/** Prints the definition of a block at `level`, where 0 is the one that wins. A `scoped` block passes its `outer`. */
export function printBlock(
  family: Family,
  name: string,
  level: number,
  outer: Frame | undefined,
  output: Output,
): void {
  const definition = family.blocks.get(name)?.[level];
  if (!definition) return;
  countSteps(1);
  const frame = new Frame(definition.top.page, outer ?? definition.top);
  frame.locals.set('super', blockReference(family, name, level + 1, outer));
  definition.execute(frame, output);
}

export function requireOverride(family: Family, name: string): void {
  if ((family.blocks.get(name)?.length ?? 0) < 2) throw new UserError(`the required block '${name}' is not defined`);
}

function blockReference(family: Family, name: string, level: number, outer?: Frame): Value {
  const definition = family.blocks.get(name)?.[level];
  if (!definition) return new Undefined(`there is no parent block called '${name}'`);
  const print: Execute = (_, output) => printBlock(family, name, level, outer, output);
  const call = (): Value => visiting({ name }, () => definition.top.capture(print));
  return new BlockReference(name, call, () => blockReference(family, name, level + 1, outer));
}

class BlockReference extends PyFunction {
  constructor(
    name: string,
    call: () => Value,
    private readonly above: () => Value,
  ) {
    super(name, call);
  }

  override attribute(name: string): Value | undefined {
    return name === 'super' ? this.above() : undefined;
  }
}

class TemplateReference extends PyObject {
  readonly typeName = 'TemplateReference';
  override readonly storable = false;

  constructor(private readonly family: Family) {
    super();
  }

  repr(): string {
    return '<TemplateReference None>';
  }

  override attribute(name: string): Value | undefined {
    return this.family.blocks.has(name) ? blockReference(this.family, name, 0) : undefined;
  }
}

/** `self`, whose attributes print the blocks again. */
export function templateSelf(family: Family): Value {
  return new TemplateReference(family);
}
