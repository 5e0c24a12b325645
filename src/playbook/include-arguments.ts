import { didYouMean } from '../errors/suggest.js';
import { LoadError } from '../errors/user-error.js';
import { toBoolean } from '../modules/arguments.js';
import { toText } from '../values/print.js';
import { isRawDict, TemplateText, type RawValue } from '../values/raw-value.js';
import type { Dict, Value } from '../values/value.js';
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
export type IncludeTarget = ({ readonly kind: 'file'; readonly name: string } | RoleRequest) & {
  /** The keywords under `apply` that hold templates, with null for one that is omitted. */
  readonly applied?: Dict | undefined;
};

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
  const applied = renderedKeywords(args.get('apply') ?? null, render);
  if (directive?.endsWith('tasks'))
    return { kind: 'file', applied, name: read('file', toText) ?? read('_raw_params', toText) ?? '' };
  return {
    kind: 'role',
    applied,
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

/** As in Ansible, they get the variables of the include. `when` stays as written, since rendered text is never code. */
function renderedKeywords(apply: RawValue, render: Render): Dict | undefined {
  const templated = isRawDict(apply) ? [...apply].filter(([key, raw]) => key !== 'when' && holdsTemplate(raw)) : [];
  return templated.length > 0 ? new Map(templated.map(([key, raw]) => [key, render(raw) ?? null])) : undefined;
}

function holdsTemplate(raw: RawValue): boolean {
  return (
    raw instanceof TemplateText || ((Array.isArray(raw) || isRawDict(raw)) && [...raw.values()].some(holdsTemplate))
  );
}
