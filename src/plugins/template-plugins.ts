import { attempt } from '../errors/attempt.js';
import { UserError } from '../errors/user-error.js';
import type { PluginKind, PythonPlugins, Templater } from '../template/contract.js';
import type { CallArguments } from '../values/function.js';
import { Undefined, UndefinedError } from '../values/undefined.js';
import type { Value } from '../values/value.js';
import { LentVariables, type VariableQuestion } from './lent-variables.js';
import { findRequest } from './loading.js';
import type { Python, Request } from './process/python.js';
import type { PluginSearch } from './search.js';
import { decode, type Wire } from './transit.js';

type Outcome<Found> = Found | { readonly absent: true };

/** Filters, tests and lookups in Python. */
export class TemplatePlugins implements PythonPlugins {
  private readonly located = new Map<string, boolean>();

  constructor(
    private readonly python: Python,
    private readonly search: PluginSearch,
  ) {}

  mayProvide(kind: PluginKind, name: string, isNative: boolean): boolean {
    return isNative ? this.search.definers(kind, name).length > 0 : this.search.mayHave(kind, name);
  }

  has(kind: PluginKind, name: string): boolean {
    return this.search.mayHave(kind, name) && this.locate(kind, name, false);
  }

  call(
    kind: PluginKind,
    name: string,
    args: CallArguments,
    templater: Templater,
    isNative: boolean,
  ): Value | undefined {
    if (isNative && !this.locate(kind, name, true)) return undefined;
    // Python knows a failed template only as an undefined value with its message.
    const faults = new Map<string, UserError>();
    const lent = new LentVariables((fault) => faults.set(fault.message, fault));
    const base = templater.variables.get('playbook_dir');
    const request: Request = {
      ...findRequest(this.search, kind, name),
      do: kind === 'lookup' ? 'templating.lookup' : 'templating.call',
      base: typeof base === 'string' ? base : templater.services.cwd,
      variables: lent.lend(templater.variables),
      positional: args.positional.map((value) => lent.encode(value)),
      named: Array.from(args.named, ([key, value]) => [key, lent.encode(value)]),
    };
    const faultIn = (message: string): UserError | undefined =>
      [...faults].find(([said]) => message.includes(said))?.[1];
    const outcome = attempt(() =>
      this.python.call<Outcome<{ value: Wire }>, VariableQuestion>(request, (question) => lent.answer(question)),
    );
    if (outcome instanceof UndefinedError) throw faultIn(outcome.message) ?? outcome;
    if (outcome instanceof UserError) throw outcome;
    return 'absent' in outcome
      ? undefined
      : decode(outcome.value, (message) => new Undefined(message, undefined, faultIn(message)));
  }

  private locate(kind: PluginKind, name: string, onlyOwn: boolean): boolean {
    const own = this.search.definers(kind, name);
    const key = `${kind} ${name} ${onlyOwn} ${own.length}`;
    const known = this.located.get(key);
    if (known !== undefined) return known;
    const outcome = this.python.call<Outcome<{ path: string | null }>>(findRequest(this.search, kind, name));
    const isFound = !('absent' in outcome) && (!onlyOwn || !outcome.path?.startsWith(`${this.search.places.core}/`));
    if (isFound || onlyOwn) this.located.set(key, isFound);
    return isFound;
  }
}
