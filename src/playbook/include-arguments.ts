import { didYouMean } from '../errors/suggest.js';
import { LoadError } from '../errors/user-error.js';
import { toBoolean } from '../modules/arguments.js';
import { toText } from '../values/print.js';
import type { RawValue } from '../values/raw-value.js';
import type { Value } from '../values/value.js';
import type { Action } from './tree.js';

const FILE = ['_raw_params', 'file'];
const ROLE = [
  'name',
  'role',
  'tasks_from',
  'vars_from',
  'defaults_from',
  'handlers_from',
  'allow_duplicates',
  'public',
  'rolespec_validate',
];

const ARGUMENTS = new Map([
  ['import_tasks', FILE],
  ['include_tasks', [...FILE, 'apply']],
  ['import_role', ROLE],
  ['include_role', [...ROLE, 'apply']],
]);

export type Render = (raw: RawValue) => Value | undefined;

/** What an include or import names, once rendered. */
export type IncludeTarget = { readonly kind: 'file'; readonly name: string } | RoleRequest;

export interface RoleRequest {
  readonly kind: 'role';
  readonly name: string;
  readonly from: { readonly [Part in 'tasks' | 'vars' | 'defaults' | 'handlers']?: string | undefined };
  /** Overrides the role's own metadata. */
  readonly allowsDuplicates?: boolean;
  readonly isPublic: boolean;
  readonly validatesArguments: boolean;
}

/** Named under `roles` or `dependencies`, and not by a task. */
export function isListed({ allowsDuplicates }: RoleRequest): boolean {
  return allowsDuplicates === undefined;
}

export function checkIncludeArguments({ directive = 'include_tasks', args, position }: Action): void {
  const known = ARGUMENTS.get(directive) ?? [];
  const names = [...args.keys()].map(String);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined && unknown !== '_raw_params') {
    throw new LoadError(`"${unknown}" is not an argument of ${directive}`, {
      position,
      hint: didYouMean(unknown, known),
    });
  }
  if (unknown !== undefined || !known.slice(0, 2).some((name) => (args.get(name) ?? null) !== null)) {
    throw new LoadError(`${directive} needs ${directive.endsWith('role') ? '"name"' : 'a file'}`, { position });
  }
}

/** Where `private_role_vars` is not set, an imported role is public and an included one is not. */
export function includeTarget(
  { directive, args }: Action,
  render: Render,
  privateRoleVars: boolean | undefined,
): IncludeTarget {
  const read = <Type>(name: string, convert: (value: Value) => Type): Type | undefined => {
    const value = render(args.get(name) ?? null) ?? null;
    return value === null ? undefined : convert(value);
  };
  if (directive?.endsWith('tasks'))
    return { kind: 'file', name: read('file', toText) ?? read('_raw_params', toText) ?? '' };
  return {
    kind: 'role',
    name: read('name', toText) ?? read('role', toText) ?? '',
    from: {
      tasks: read('tasks_from', toText),
      vars: read('vars_from', toText),
      defaults: read('defaults_from', toText),
      handlers: read('handlers_from', toText),
    },
    allowsDuplicates: read('allow_duplicates', toBoolean) ?? true,
    isPublic: read('public', toBoolean) ?? !(privateRoleVars ?? directive === 'include_role'),
    validatesArguments: read('rolespec_validate', toBoolean) ?? true,
  };
}
