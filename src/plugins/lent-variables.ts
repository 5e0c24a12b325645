import type { UserError } from '../errors/user-error.js';
import type { Variables } from '../template/contract.js';
import { LazyDict } from '../values/lazy-dict.js';
import type { RawValue } from '../values/raw-value.js';
import { encode, type Wire } from './transit.js';

export type VariableQuestion =
  | { readonly about: 'entry' | 'has'; readonly mapping: number; readonly name: string }
  | { readonly about: 'names' | 'entries'; readonly mapping: number };

interface Lent extends Variables {
  has(name: string): boolean;
}

/** The variables that stay here during one conversation, each set known to Python by a number. */
export class LentVariables {
  private readonly lent: Lent[] = [];

  /** With `onFault`, a value whose template failed travels as an undefined one. Without it, reading that is an error. */
  constructor(private readonly onFault?: (fault: UserError) => void) {}

  lend(variables: Variables): number {
    const get = (name: string): RawValue | undefined => variables.get(name);
    return this.lent.push({ get, has: (name) => get(name) !== undefined, names: () => new Set(variables.names()) }) - 1;
  }

  encode(raw: RawValue): Wire {
    const mapping = (dict: LazyDict): number | undefined => {
      if (!isViewOfVariables(dict)) return undefined;
      const names = (): string[] => Array.from(dict.keys(), String);
      return this.lent.push({ get: (name) => dict.get(name), has: (name) => dict.has(name), names }) - 1;
    };
    return encode(raw, { mapping, fault: this.onFault });
  }

  answer(question: VariableQuestion): unknown {
    const variables = this.lent[question.mapping];
    if (variables === undefined) return [];
    const entry = (name: string): Wire[] => {
      const raw = variables.get(name);
      return raw === undefined ? [] : [this.encode(raw)];
    };
    switch (question.about) {
      case 'entry':
        return entry(question.name);
      case 'has':
        return variables.has(question.name);
      case 'names':
        return [...variables.names()];
      case 'entries':
        return [...variables.names()].flatMap((name) => entry(name).map((wire) => [name, wire]));
    }
  }
}

/** `vars`, `hostvars` or an entry of it. To copy one would render every variable. */
function isViewOfVariables(dict: LazyDict): boolean {
  const holdsMagic = (value: unknown): boolean =>
    value instanceof LazyDict && value.has('playbook_dir') && value.has('ansible_playbook_python');
  // `hostvars` always answers to the implicit localhost.
  return holdsMagic(dict) || (dict.has('localhost') && holdsMagic(dict.get('localhost')));
}
