import { attempt } from '../errors/attempt.js';
import type { Position } from '../errors/position.js';
import { UserError } from '../errors/user-error.js';
import { LazyDict, type DictSource } from '../values/lazy-dict.js';
import { TemplateText, type RawValue } from '../values/raw-value.js';
import { OMIT, Undefined, UndefinedError } from '../values/undefined.js';
import type { Scalar, Value } from '../values/value.js';
import { expressionProgram, inlineProgram } from './compile/program.js';
import { conditionHolds } from './condition.js';
import type { Expression, FileSyntax, FileUse, TemplateServices, Templater, Variables } from './contract.js';
import type { CallArguments } from './plugin.js';
import { rulesOf } from './rules/index.js';
import { WatchedVariables } from './runtime/computed.js';
import { deferred } from './runtime/faults.js';
import { finish, withStandIns } from './runtime/finish.js';
import { runLookup } from './runtime/lookup.js';
import { subscripted } from './runtime/member.js';
import { printed } from './runtime/output.js';
import { filterNamed, testNamed } from './runtime/plugins.js';
import type { Environment, Rules, Template } from './runtime/frame.js';
import { visiting } from './runtime/trail.js';
import { view } from './runtime/view.js';
import { fileSyntax, type Syntax } from './syntax/syntax.js';
import { findIncluded, loadTemplateFile, withFileVariables } from './template-file.js';

export function createTemplater(variables: Variables, services: TemplateServices): Templater {
  return new VariableTemplater(variables, services);
}

/**
 * `hostvars[host]` and `vars`: each variable is rendered when it is read, among the others of its own set.
 * With `isFixed`, the caller makes a new one whenever a variable changes.
 */
export function lazyVariables(variables: Variables, services: TemplateServices, isFixed = false): LazyDict {
  return new LazyDict(new RenderedVariables(new VariableTemplater(variables, services), isFixed));
}

class RenderedVariables implements DictSource {
  private readonly fixed: Map<Scalar, Value> | undefined;

  constructor(
    private readonly templater: VariableTemplater,
    isFixed: boolean,
  ) {
    this.fixed = isFixed ? new Map() : undefined;
  }

  keys(): Iterable<string> {
    return this.templater.variables.source.names();
  }

  has(name: Scalar): boolean {
    return typeof name === 'string' && this.templater.has(name);
  }

  get(name: Scalar): Value | undefined {
    const known = this.fixed?.get(name);
    return known === undefined && typeof name === 'string' ? this.render(name) : known;
  }

  private render(name: string): Value | undefined {
    const { templater, fixed } = this;
    if (fixed === undefined) return templater.entry(name);
    const { value, isFinal } = templater.variables.watch(() => templater.entry(name));
    if (isFinal && value !== undefined) fixed.set(name, value);
    return value;
  }
}

class VariableTemplater implements Templater, Environment {
  readonly variables: WatchedVariables;
  readonly rules: Rules;

  constructor(
    variables: Variables,
    readonly services: TemplateServices,
    /** The template file that is being rendered. Its includes are looked for beside it. */
    private readonly file?: string,
  ) {
    this.variables = new WatchedVariables(variables, services.caches);
    this.rules = rulesOf(services.followed);
  }

  resolve(raw: RawValue): Value | undefined {
    return this.finished(raw, '', this.rules.finish);
  }

  resolveLoop(raw: RawValue): Value | undefined {
    return this.finished(raw, '', this.rules.loopValue);
  }

  factValue(value: Value): Value {
    return this.rules.fact(value, this);
  }

  contentJson(value: Value): string {
    return this.rules.contentJson(value);
  }

  evaluate(origin: Expression, standIn?: (message: string) => Value): Value {
    return guarded(origin.position, () => {
      const template = { program: expressionProgram(origin, this.services.caches), origin };
      if (!standIn) return this.rules.finish(this.rules.expressionValue(template, this));
      const value = attempt(() => this.rules.expressionValue(template, this));
      const isMissing = value instanceof UndefinedError && !this.rules.defersFaults;
      if (value instanceof UserError && !isMissing) throw value;
      return this.rules.finish(withStandIns(value instanceof UserError ? deferred(value) : value, standIn));
    });
  }

  holds(condition: Expression): boolean {
    return guarded(condition.position, () => conditionHolds(condition, this));
  }

  variable(name: string): Value | undefined {
    const raw = this.variables.get(name);
    return raw === undefined ? undefined : this.finished(raw, name, this.rules.finish);
  }

  has(name: string): boolean {
    return this.variables.get(name) !== undefined;
  }

  renderFile(path: string, syntax?: FileSyntax): string {
    const value = this.fileValue(path, syntax, 'file');
    if (value === OMIT) throw new UserError(`the whole of the template ${path} is omitted`);
    return printed(value);
  }

  fileValue(path: string, syntax: FileSyntax = {}, use: FileUse = 'data'): Value {
    const { variables, services } = this;
    const file = visiting({ name: path }, () => loadTemplateFile(path, fileSyntax(syntax), use, services));
    if (file.plainText !== undefined) return file.plainText;
    const inFile = new VariableTemplater(withFileVariables(variables, path, services, this.rules), services, path);
    const render = (): Value => finish(this.rules.fileValue(file, inFile, { use, newline: syntax.newlineSequence }));
    // Coverage counts each rendering.
    return guarded(file.origin.position, services.onBranch ? render : () => inFile.computed(file, render), path);
  }

  loopItems(lookup: string, terms: RawValue, action = ''): Value[] {
    return guarded(terms instanceof TemplateText ? terms.position : undefined, () => {
      const given = view(terms, '', this, false);
      if (given === this.rules.omit) throw new UserError(`the items of with_${lookup} cannot be omitted`);
      const listed = Array.isArray(given) ? given : [given instanceof Map ? given : finish(given)];
      const args = this.rules.lookupArguments(lookup, { positional: listed, named: new Map() }, this);
      const items = runLookup(lookup, args, this, action);
      return items.map(finish).filter((item) => item !== OMIT);
    });
  }

  with(added: ReadonlyMap<string, RawValue>): Templater {
    const { variables } = this;
    const both: Variables = {
      get: (name) => {
        const value = added.get(name);
        // It may be the list of a running template, which can change and still be the same object.
        if (typeof value === 'object' && value !== null) variables.noteUntracked();
        return value === undefined ? variables.get(name) : value;
      },
      names: () => [...variables.names(), ...added.keys()],
      isSecret: (name) => variables.isSecret?.(name) ?? true,
    };
    return new VariableTemplater(both, this.services, this.file);
  }

  // What running templates and their plugins ask for.

  get templater(): Templater {
    return this;
  }

  get keepsVaultTags(): boolean {
    return this.rules.keepsVaultTags;
  }

  read(name: string, writable: boolean): Value | undefined {
    const raw = this.variables.get(name);
    return raw === undefined ? undefined : this.rules.variable(raw, name, this, writable);
  }

  entry(name: string): Value | undefined {
    const raw = this.variables.get(name);
    return raw === undefined ? undefined : this.rules.entry(raw, name, this);
  }

  render(text: TemplateText, name: string): Value {
    return name === '' ? this.renderAnew(text, name) : this.computed(text, () => this.renderAnew(text, name));
  }

  computed(written: object, compute: () => Value): Value {
    return this.variables.computed(written, compute);
  }

  load(name: string, syntax: Syntax): Template | undefined {
    this.variables.noteUntracked();
    const path = findIncluded(name, this.file, this);
    return path === undefined ? undefined : loadTemplateFile(path, syntax, 'included', this.services);
  }

  variableNames(isWanted?: (name: string) => boolean): Iterable<string> {
    return this.variables.names(isWanted);
  }

  applyFilter(name: string, input: Value, args: CallArguments): Value {
    return this.rules.plugin(name, filterNamed(name, this.services), 'filter')(input, args, this);
  }

  applyTest(name: string, input: Value, args: CallArguments): boolean {
    const result = this.rules.plugin(name, testNamed(name, this.services), 'test')(input, args, this);
    return result instanceof Undefined ? result.fail() : result === true;
  }

  member(target: Value, key: Value): Value {
    return subscripted(target, key);
  }

  private renderAnew(text: TemplateText, name: string): Value {
    try {
      return visiting({ name, text, variables: this.variables.source }, () =>
        this.rules.inlineValue({ program: inlineProgram(text, this.services.caches), origin: text }, this),
      );
    } catch (error) {
      return deferred(withPosition(error, text.position));
    }
  }

  private finished(raw: RawValue, name: string, finishing: (value: Value) => Value): Value | undefined {
    if (raw === null || typeof raw !== 'object') return raw === this.rules.omit ? undefined : raw;
    const position = raw instanceof TemplateText ? raw.position : undefined;
    const value = guarded(position, () => finishing(view(raw, name, this, false)));
    return value === OMIT ? undefined : value;
  }
}

/** Holds `work` to the limits, and gives `position` to an error that knows no closer one. */
function guarded<Result>(position: Position | undefined, work: () => Result, name = ''): Result {
  try {
    return visiting({ name }, work);
  } catch (error) {
    throw withPosition(error, position);
  }
}

function withPosition(error: unknown, position: Position | undefined): unknown {
  if (error instanceof UserError) error.position ??= position;
  return error;
}
