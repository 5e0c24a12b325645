import type { Value } from '../../values/value.js';
import type { CallContext } from '../plugin.js';
import type { Syntax } from '../syntax/syntax.js';
import type { Origin } from './origin.js';
import { Output } from './output.js';
import type { Viewer } from './view.js';

export type Evaluate = (scope: Scope) => Value;
export type Execute = (scope: Scope, output: Output) => void;

/** A template, compiled. It is the same for every host and every place that has its text. */
export interface Program {
  readonly execute: Execute;
  readonly blocks: ReadonlyMap<string, Execute>;
  readonly syntax: Syntax;
  /** Whether it may change a list or a dict, and so needs its own copies of those that it reads. */
  readonly writes: boolean;
  /** Its string constants that look like templates. */
  readonly embedded: ReadonlySet<string>;
}

/** A program, and the place that its errors name. */
export interface Template {
  readonly program: Program;
  readonly origin: Origin;
}

/** What the templater lends to a running template. */
export interface Environment extends CallContext, Viewer {
  read(name: string, writable: boolean): Value | undefined;
  /** The file that `include`, `import` or `extends` names. */
  load(name: string, syntax: Syntax): Template | undefined;
}

/** One run of a template, with all that it includes. */
export interface Rendering {
  readonly environment: Environment;
  readonly writable: boolean;
  /** A variable is rendered once for a run, so `{{ dice }} {{ dice }}` prints one number twice. */
  variable(name: string): Value | undefined;
  global(name: string, scope: Scope): Value | undefined;
}

/** What a template and those that it extends have in common. */
export interface Family {
  /** Each block's definitions, the one that wins first. */
  readonly blocks: Map<string, { readonly execute: Execute; readonly top: Scope }[]>;
  /** Set by `extends`. */
  next?: Template | undefined;
}

export interface Page extends Template {
  readonly rendering: Rendering;
  readonly family: Family;
  /** An import without context sees only the globals. */
  readonly seesVariables: boolean;
}

export class Scope {
  constructor(
    readonly page: Page,
    readonly parent?: Scope,
    readonly locals = new Map<string, Value>(),
  ) {}

  get origin(): Origin {
    return this.page.origin;
  }

  inner(): Scope {
    return new Scope(this.page, this);
  }

  find(name: string): Value | undefined {
    let value = this.locals.get(name);
    for (let outer = this.parent; value === undefined && outer; outer = outer.parent) value = outer.locals.get(name);
    if (value !== undefined) return value;
    const { rendering, seesVariables } = this.page;
    const variable = seesVariables ? rendering.variable(name) : undefined;
    return variable === undefined ? rendering.global(name, this) : variable;
  }

  /** What `execute` prints in this scope. */
  capture(execute: Execute): Value {
    const output = new Output();
    execute(this, output);
    return output.result();
  }
}
