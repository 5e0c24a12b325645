import { isRawDict, sourceText, type RawDict, type RawValue } from '../../values/raw-value.js';
import { dict } from '../../values/value.js';
import type { SourceDict } from '../../yaml/source-nodes.js';
import { mappingAt } from '../fields.js';
import type { RoleRequest } from '../include-arguments.js';
import type { Loading } from '../loading.js';
import { implicitTask } from '../task.js';
import type { Role, Scope, Task } from '../tree.js';
import type { RoleFiles } from './role-files.js';

interface RoleEntry {
  readonly role: Role;
  readonly files: RoleFiles;
  readonly meta: SourceDict;
  readonly request: RoleRequest;
  readonly parameters: RawDict;
}

/** The task that checks a role's variables against its `argument_specs`, if its entry point has any. */
export function argumentCheck(
  { role, files, meta, request, parameters }: RoleEntry,
  scope: Scope,
  loading: Loading,
): Task[] {
  const holder = files.meta('argument_specs') ?? meta;
  const entryPoint = request.from.tasks ?? 'main';
  const spec = mappingAt(holder, 'argument_specs').get(entryPoint);
  if (!isRawDict(spec) || spec.size === 0) return [];

  const description = sourceText(spec.get('short_description'));
  const args = new Map<string, RawValue>([
    ['argument_spec', spec.get('options') ?? new Map()],
    ['provided_arguments', parameters],
    [
      'validate_args_context',
      dict({ type: 'role', name: role.shortName, argument_spec_name: entryPoint, path: role.folder }),
    ],
  ]);
  const name = `Validating arguments against arg spec '${entryPoint}'${description ? ` - ${description}` : ''}`;
  return [
    implicitTask(
      { name, 'ansible.builtin.validate_argument_spec': args, tags: 'always' },
      holder.position,
      scope,
      loading,
    ),
  ];
}
