import type { Position } from '../errors/position.js';
import { UserError } from '../errors/user-error.js';
import { LazyDict } from '../values/lazy-dict.js';
import { TemplateText, type RawValue } from '../values/raw-value.js';
import { OMIT, Undefined } from '../values/undefined.js';
import type { Value } from '../values/value.js';
import { expressionProgram, inlineProgram } from './compile/program.js';
import { conditionHolds } from './condition.js';
import type { Expression, FileSyntax, TemplateServices, Templater, Variables } from './contract.js';
import type { CallArguments } from './plugin.js';
import { deferred } from './runtime/faults.js';
import { finish, withStandIns } from './runtime/finish.js';
import { runLookup } from './runtime/lookup.js';
import { subscripted } from './runtime/member.js';
import { printed } from './runtime/output.js';
import { filterNamed, testNamed } from './runtime/plugins.js';
import { renderTemplate, run } from './runtime/render.js';
import type { Environment, Template } from './runtime/scope.js';
import { visiting } from './runtime/trail.js';
import { view } from './runtime/view.js';
import { fileSyntax, type Syntax } from './syntax/syntax.js';
import { findIncluded, loadTemplateFile, withFileVariables } from './template-file.js';

export function createTemplater(variables: Variables, services: TemplateServices): Templater {
  return new VariableTemplater(variables, services);
}

/** `hostvars[host]` and `vars`: each variable is rendered when it is read, among the others of its own set. */
export function lazyVariables(variables: Variables, services: TemplateServices): LazyDict {
  const templater = new VariableTemplater(variables, services);
  return new LazyDict({
    keys: () => variables.names(),
    has: (name) => typeof name === 'string' && templater.has(name),
    get: (name) => (typeof name === 'string' ? templater.read(name, false) : undefined),
  });
}

class VariableTemplater implements Templater, Environment {
  constructor(
    readonly variables: Variables,
    readonly services: TemplateServices,
    /** The template file that is being rendered. Its includes are looked for beside it. */
    private readonly file?: string,
  ) {}

  resolve(raw: RawValue): Value | undefined {
    if (raw === null || typeof raw !== 'object') return raw;
    const position = raw instanceof TemplateText ? raw.position : undefined;
    return unlessOmitted(guarded(position, () => finish(view(raw, '', this, false))));
  }

  evaluate(origin: Expression, standIn?: (message: string) => Value): Value {
    return guarded(origin.position, () => {
      const value = run({ program: expressionProgram(origin, this.services.caches), origin }, this);
      return finish(standIn ? withStandIns(value, standIn) : value);
    });
  }

  holds(condition: Expression): boolean {
    return guarded(condition.position, () => conditionHolds(condition, this));
  }

  variable(name: string): Value | undefined {
    const raw = this.variables.get(name);
    if (raw === undefined || raw === null || typeof raw !== 'object') return raw;
    const position = raw instanceof TemplateText ? raw.position : undefined;
    return unlessOmitted(guarded(position, () => finish(view(raw, name, this, false))));
  }

  has(name: string): boolean {
    return this.variables.get(name) !== undefined;
  }

  renderFile(path: string, syntax?: FileSyntax): string {
    const value = this.fileValue(path, syntax);
    if (value === OMIT) throw new UserError(`the whole of the template ${path} is omitted`);
    return printed(value);
  }

  fileValue(path: string, syntax: FileSyntax = {}): Value {
    const { variables, services } = this;
    const file = visiting({ name: path }, () => loadTemplateFile(path, fileSyntax(syntax), false, services));
    const inFile = new VariableTemplater(withFileVariables(variables, path, services), services, path);
    return (
      file.plainText ??
      guarded(file.origin.position, () => finish(renderTemplate(file, inFile, syntax.newlineSequence)), path)
    );
  }

  loopItems(lookup: string, terms: RawValue, action = ''): Value[] {
    return guarded(terms instanceof TemplateText ? terms.position : undefined, () => {
      const given = view(terms, '', this, false);
      if (given === OMIT) throw new UserError(`the items of with_${lookup} cannot be omitted`);
      const positional = Array.isArray(given) ? given : [given instanceof Map ? given : finish(given)];
      const items = runLookup(lookup, { positional, named: new Map() }, this, action);
      return items.map(finish).filter((item) => item !== OMIT);
    });
  }

  with(added: ReadonlyMap<string, RawValue>): Templater {
    const { variables } = this;
    const both: Variables = {
      get: (name) => (added.has(name) ? added.get(name) : variables.get(name)),
      names: () => new Set([...variables.names(), ...added.keys()]),
      isSecret: (name) => variables.isSecret?.(name) ?? true,
    };
    return new VariableTemplater(both, this.services, this.file);
  }

  // What running templates and their plugins ask for.

  get templater(): Templater {
    return this;
  }

  read(name: string, writable: boolean): Value | undefined {
    const raw = this.variables.get(name);
    return raw === undefined ? undefined : view(raw, name, this, writable);
  }

  render(text: TemplateText, name: string): Value {
    try {
      const visit = { name, text, variables: this.variables };
      return visiting(visit, () =>
        renderTemplate({ program: inlineProgram(text, this.services.caches), origin: text }, this),
      );
    } catch (error) {
      return deferred(withPosition(error, text.position));
    }
  }

  load(name: string, syntax: Syntax): Template | undefined {
    const path = findIncluded(name, this.file, this);
    return path === undefined ? undefined : loadTemplateFile(path, syntax, true, this.services);
  }

  variableNames(): Iterable<string> {
    return this.variables.names();
  }

  applyFilter(name: string, input: Value, args: CallArguments): Value {
    return filterNamed(name, this.services)(input, args, this);
  }

  applyTest(name: string, input: Value, args: CallArguments): boolean {
    const result = testNamed(name, this.services)(input, args, this);
    return result instanceof Undefined ? result.fail() : result;
  }

  member(target: Value, key: Value): Value {
    return subscripted(target, key);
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

function unlessOmitted(value: Value): Value | undefined {
  return value === OMIT ? undefined : value;
}
