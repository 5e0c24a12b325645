import type { PyFunction } from '../../values/function.js';
import type { RawValue } from '../../values/raw-value.js';
import type { Value } from '../../values/value.js';
import type { Expression, FileUse } from '../contract.js';
import type { CallArguments, CallContext } from '../plugin.js';
import type { Syntax } from '../syntax/syntax.js';
import type { Origin } from './origin.js';
import type { Output } from './output.js';
import type { Viewer } from './view.js';

export type Evaluate = (frame: Frame) => Value;
export type Execute = (frame: Frame, output: Output) => void;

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

type CalledPlugin = (input: Value, args: CallArguments, context: CallContext) => Value;

/** What differs between versions of ansible-core. `rules/` has both sets. */
export interface Rules {
  readonly omit: Value;
  /** Whether a filter or call that fails gives a value, which fails only when it is used. */
  readonly defersFaults: boolean;
  /** Whether a list or dict that a template wrote out is copied when it passes through a call. */
  readonly copiesLiterals: boolean;
  /** Whether Ansible refuses a condition that gives no boolean. */
  readonly wantsBooleans: boolean;
  /** Whether a `!vault` value is still one when a template has handed it on. */
  readonly keepsVaultTags: boolean;
  /** Whether a variable named `ansible_managed` wins over the setting. */
  readonly variablesHideFileVariables: boolean;
  /** Whether braces are rendered in a lookup's options, as they are in its terms. */
  readonly rendersLookupOptions: boolean;
  /** A stored value as a template reads it. */
  variable(raw: RawValue, name: string, environment: Environment, writable: boolean): Value;
  /** The same, when it is read through `hostvars` or `vars`. */
  entry(raw: RawValue, name: string, environment: Environment): Value;
  inlineValue(template: Template, environment: Environment): Value;
  expressionValue(template: Template, environment: Environment): Value;
  fileValue(template: Template, environment: Environment, how: { use: FileUse; newline: string | undefined }): Value;
  /** A filter or test, as it is under these rules. */
  plugin(name: string, plugin: CalledPlugin, kind: 'filter' | 'test'): CalledPlugin;
  /** What a method, a macro or a global function gives. */
  call(callee: PyFunction, args: CallArguments, environment: Environment): Value;
  /** An operand that `~` or `%` is about to print. */
  printable(value: Value, environment: Environment): Value;
  /** A loop's turn, a macro's call or another scope begins. `names` are those that no scope around it mentions. */
  enterScope(names: readonly string[], frame: Frame): void;
  /** What a lookup gets of the terms and options that it is given. */
  lookupArguments(lookup: Value, args: CallArguments, environment: Environment): CallArguments;
  /** A result as it leaves the templater. */
  finish(value: Value): Value;
  loopValue(value: Value): Value;
  fact(value: Value, environment: Environment): Value;
  /** A list or dict as the `content` of a file. */
  contentJson(value: Value): string;
  /** What a condition gives, or `undefined` if it is empty. */
  condition(condition: Expression, environment: Environment): Value | undefined;
}

/** What the templater lends to a running template. */
export interface Environment extends CallContext, Viewer {
  readonly rules: Rules;
  /** What `compute` gives for a stored value, or what it gave before if that must be the same. */
  computed(written: object, compute: () => Value): Value;
  /** The file that `include`, `import` or `extends` names. */
  load(name: string, syntax: Syntax): Template | undefined;
}

/** One run of a template, with all that it includes. */
export interface Rendering {
  readonly environment: Environment;
  readonly writable: boolean;
  readonly copiesLiterals: boolean;
  /** For macros, `set` blocks and imports. */
  newOutput(): Output;
  /** A variable is rendered once for a run, so `{{ dice }} {{ dice }}` prints one number twice. */
  variable(name: string): Value | undefined;
  global(name: string, frame: Frame): Value | undefined;
}

/** What a template and those that it extends have in common. */
export interface Family {
  /** Each block's definitions, the one that wins first. */
  readonly blocks: Map<string, { readonly execute: Execute; readonly top: Frame }[]>;
  /** Set by `extends`. */
  next?: Template | undefined;
}

export interface Page extends Template {
  readonly rendering: Rendering;
  readonly family: Family;
  /** An import without context sees only the globals. */
  readonly seesVariables: boolean;
}

/** The names that one part of a running template has set. */
export class Frame {
  /** Most frames are turns of a loop, which have one name and need no map. */
  private name: string | undefined;
  private value: Value = null;

  constructor(
    readonly page: Page,
    private readonly parent?: Frame,
    private names?: Map<string, Value>,
  ) {}

  get locals(): Map<string, Value> {
    return (this.names ??= new Map());
  }

  get origin(): Origin {
    return this.page.origin;
  }

  inner(): Frame {
    return new Frame(this.page, this);
  }

  /** An inner frame that starts with one name. */
  with(name: string, value: Value): Frame {
    const inner = this.inner();
    inner.name = name;
    inner.value = value;
    return inner;
  }

  find(name: string): Value | undefined {
    const value = this.local(name);
    if (value !== undefined) return value;
    const { rendering, seesVariables } = this.page;
    const variable = seesVariables ? rendering.variable(name) : undefined;
    return variable === undefined ? rendering.global(name, this) : variable;
  }

  /** Whether the template has set the name, here or further out. */
  isSet(name: string): boolean {
    return this.local(name) !== undefined;
  }

  /** What `execute` prints in this frame. */
  capture(execute: Execute): Value {
    const output = this.page.rendering.newOutput();
    execute(this, output);
    return output.result();
  }

  private local(name: string): Value | undefined {
    const value = this.names?.get(name);
    if (value !== undefined) return value;
    return name === this.name ? this.value : this.parent?.local(name);
  }
}
