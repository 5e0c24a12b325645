import type { Value } from '../../values/value.js';
import { runFamily } from './blocks.js';
import { globalNamed } from './globals.js';
import type { Output } from './output.js';
import type { Environment, Rendering, Template } from './frame.js';

/** What a template prints, not yet finished. */
export function renderTemplate(
  template: Template,
  environment: Environment,
  newOutput: () => Output,
  newline = '\n',
): Value {
  const value = run(template, environment, newOutput);
  if (typeof value !== 'string') return value;
  // Jinja drops a template's last newline, and Ansible puts back as many as the source ends with.
  const missing = finalNewlines(template.origin.source) - finalNewlines(value);
  return missing > 0 ? value + newline.repeat(missing) : value;
}

export function run(
  { program, origin }: Template,
  environment: Environment,
  newOutput: () => Output,
  output = newOutput(),
): Value {
  const rendering = new VariableReader(environment, program.writes, newOutput);
  runFamily({ program, origin, rendering, family: { blocks: new Map() }, seesVariables: true }, undefined, output);
  return output.result();
}

class VariableReader implements Rendering {
  readonly global = globalNamed;
  readonly copiesLiterals: boolean;
  private readonly seen = new Map<string, Value | undefined>();

  constructor(
    readonly environment: Environment,
    readonly writable: boolean,
    readonly newOutput: () => Output,
  ) {
    this.copiesLiterals = writable && environment.rules.copiesLiterals;
  }

  variable(name: string): Value | undefined {
    const known = this.seen.get(name);
    if (known !== undefined || this.seen.has(name)) return known;
    const value = this.environment.read(name, this.writable);
    this.seen.set(name, value);
    return value;
  }
}

function finalNewlines(text: string): number {
  let count = 0;
  while (text[text.length - 1 - count] === '\n') count++;
  return count;
}
