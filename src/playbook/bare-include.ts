// `include`, which ansible-core had up to 2.15.
import { followedVersion } from '../config/followed-version.js';
import { UserError } from '../errors/user-error.js';
import { TemplateText, type RawDict } from '../values/raw-value.js';
import { builtinName } from './action.js';
import type { Sources } from './loading.js';
import type { Action, Scope } from './tree.js';

const LAST_WITH_INCLUDE = 15;

export function isBareInclude({ name }: Action): boolean {
  return builtinName(name) === 'include';
}

/** The import or the dynamic include that it stands for, and the variables among its arguments: `include: a.yml b=1`. */
export function readBareInclude(
  action: Action,
  { loops, outer }: { readonly loops: boolean; readonly outer: Scope },
  { settings }: Sources,
): { action: Action; variables: RawDict } {
  if (followedVersion(settings).minor > LAST_WITH_INCLUDE) {
    throw new UserError('"include" was removed from Ansible in 2.16: use include_tasks or import_tasks', {
      position: action.position,
      hint: 'if this project runs under an earlier version, name that in the setting ansible_version',
    });
  }
  const fileKey = action.args.has('_raw_params') ? '_raw_params' : 'file';
  const file = action.args.get(fileKey) ?? null;
  const isDynamic = loops || outer.isIncluded || file instanceof TemplateText;
  return {
    action: { ...action, directive: isDynamic ? 'include_tasks' : 'import_tasks', args: new Map([[fileKey, file]]) },
    variables: new Map([...action.args].filter(([key]) => key !== fileKey)),
  };
}
