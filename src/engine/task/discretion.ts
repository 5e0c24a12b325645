import { mayBeHidden } from '../../playbook/scope.js';
import type { Task } from '../../playbook/tree.js';
import type { Surroundings } from '../../template/contract.js';
import type { Project } from '../run.js';

/** A template's warnings may quote its values. */
export function surroundingsOf({ scope }: Task, { surroundings, settings }: Project): Surroundings {
  if (!mayBeHidden(scope, settings)) return surroundings;
  return {
    ...surroundings,
    warn: (_message, position) => surroundings.warn('a warning is hidden by no_log', position),
  };
}
