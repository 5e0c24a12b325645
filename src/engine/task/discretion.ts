import { mayBeHidden } from '../../playbook/scope.js';
import type { Task } from '../../playbook/tree.js';
import type { TemplateServices } from '../../template/contract.js';
import type { Project } from '../run.js';

/** A template's warnings may quote its values. */
export function servicesOf({ scope }: Task, { services, settings }: Project): TemplateServices {
  if (!mayBeHidden(scope, settings)) return services;
  return {
    ...services,
    warn: (_message, position) => services.warn('a warning is hidden by no_log', position),
  };
}
