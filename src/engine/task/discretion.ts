import type { Task } from '../../playbook/tree.js';
import type { Surroundings } from '../../template/contract.js';
import type { Project } from '../run.js';

/** A template's warnings may quote its values. A templated `no_log` counts as on, since rendering it may warn too. */
export function surroundingsOf({ scope }: Task, { surroundings, settings }: Project): Surroundings {
  if (!(scope.keywords.get('no_log')?.value ?? settings.noLog)) return surroundings;
  return {
    ...surroundings,
    warn: (_message, position) => surroundings.warn('a warning is hidden by no_log', position),
  };
}
