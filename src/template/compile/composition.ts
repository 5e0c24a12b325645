// The statements that bring in another template.
import { UserError } from '../../errors/user-error.js';
import { requireText } from '../../values/arguments.js';
import { toText } from '../../values/print.js';
import { Undefined } from '../../values/undefined.js';
import { PyObject, type Value } from '../../values/value.js';
import { printBlock, requireOverride, runFamily } from '../runtime/blocks.js';
import { printed, type Output } from '../runtime/output.js';
import type { Execute, Frame, Template } from '../runtime/frame.js';
import { visiting } from '../runtime/trail.js';
import type { NodeOf } from '../syntax/tree.js';
import type { Compiler } from './compiler.js';

export function compileBlock({ name, scoped, required, body }: NodeOf<'Block'>, compiler: Compiler): Execute {
  compiler.blocks.set(name, compiler.statement(body));
  return (frame, output) => {
    if (output.muted) return;
    if (required) requireOverride(frame.page.family, name);
    printBlock(frame.page.family, name, 0, scoped ? frame : undefined, output);
  };
}

export function compileExtends(node: NodeOf<'Extends'>, compiler: Compiler): Execute {
  const name = compiler.expression(node.template);
  return (frame, output) => {
    if (frame.page.family.next) throw new UserError('a template can extend only one other');
    frame.page.family.next = requireTemplate([name(frame)], frame);
    output.muted = true;
  };
}

export function compileInclude(node: NodeOf<'Include'>, compiler: Compiler): Execute {
  const choices = compiler.expression(node.template);
  return (frame, output) => {
    const given = choices(frame);
    const names = Array.isArray(given) ? given.filter((name) => !(name instanceof Undefined)) : [given];
    const template = node.ignoreMissing ? findTemplate(names, frame) : requireTemplate(names, frame);
    if (!template) return;
    const { muted } = output;
    output.muted = false;
    runOther(template, frame, node.withContext, output);
    output.muted = muted;
  };
}

export function compileImport(node: NodeOf<'Import'>, compiler: Compiler): Execute {
  const name = compiler.expression(node.template);
  return (frame) => frame.locals.set(node.alias, importModule(name(frame), frame, node.withContext));
}

export function compileFromImport(node: NodeOf<'FromImport'>, compiler: Compiler): Execute {
  const source = compiler.expression(node.template);
  return (frame) => {
    const module = importModule(source(frame), frame, node.withContext);
    for (const [name, alias] of node.names) {
      const value = module.attribute(name);
      frame.locals.set(
        alias,
        value === undefined ? new Undefined(`'${module.name}' does not export '${name}'`) : value,
      );
    }
  };
}

function findTemplate(names: readonly Value[], { page }: Frame): Template | undefined {
  for (const name of names) {
    const template = page.rendering.environment.load(requireText(name, 'the name of a template'), page.program.syntax);
    if (template) return template;
  }
  return undefined;
}

function requireTemplate(names: readonly Value[], frame: Frame): Template {
  const template = findTemplate(names, frame);
  if (template) return template;
  throw new UserError(`could not find the template ${names.map((name) => `'${toText(name)}'`).join(' or ')}`);
}

/** Gives the other template's top frame. */
function runOther(template: Template, frame: Frame, withContext: boolean, output: Output): Frame {
  const { rendering, seesVariables } = frame.page;
  const page = { ...template, rendering, family: { blocks: new Map() }, seesVariables: withContext && seesVariables };
  const name = template.origin.position?.file.path ?? '';
  return visiting({ name }, () => runFamily(page, withContext ? frame : undefined, output));
}

function importModule(name: Value, frame: Frame, withContext: boolean): TemplateModule {
  const output = frame.page.rendering.newOutput();
  const { locals } = runOther(requireTemplate([name], frame), frame, withContext, output);
  return new TemplateModule(toText(name), locals, output);
}

class TemplateModule extends PyObject {
  readonly typeName = 'TemplateModule';
  override readonly storable = false;

  constructor(
    readonly name: string,
    private readonly names: ReadonlyMap<string, Value>,
    private readonly output: Output,
  ) {
    super();
  }

  repr(): string {
    return `<TemplateModule '${this.name}'>`;
  }

  override text(): string {
    return printed(this.output.result());
  }

  override attribute(name: string): Value | undefined {
    return name.startsWith('_') ? undefined : this.names.get(name);
  }
}
