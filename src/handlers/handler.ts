import { UserError } from '../errors/user-error.js';
import { titleOf, writtenName } from '../playbook/selection.js';
import type { Task } from '../playbook/tree.js';
import { TemplateText } from '../values/raw-value.js';

export interface Handler {
  readonly kind: 'handler';
  readonly task: Task;
  /** Rendered. A handler with no name, or one that cannot be rendered, is reached only by its topics. */
  readonly name: string | undefined;
  readonly nameFault: UserError | undefined;
  /** As in its banner. */
  readonly title: string;
}

/** `render` must know no host's variables: a handler has one name for the whole play. */
export function handlerOf(task: Task, render: (name: TemplateText) => string): Handler {
  try {
    const name = task.name instanceof TemplateText ? render(task.name) : task.name;
    return { kind: 'handler', task, name, nameFault: undefined, title: titleOf(task, name) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { kind: 'handler', task, name: undefined, nameFault: error, title: titleOf(task, writtenName(task)) };
  }
}

/** Its name alone, and with its role in front. */
export function namesOf({ name, task }: Handler): string[] {
  return name === undefined ? [] : spellingsOf(name, task);
}

/** The topics that it listens to, alone and with its role in front. */
export function topicsOf({ task }: Handler): string[] {
  return task.listen.flatMap((topic) => spellingsOf(topic, task));
}

function spellingsOf(name: string, { scope: { role } }: Task): string[] {
  return role ? [...new Set([name, `${role.shortName} : ${name}`, `${role.name} : ${name}`])] : [name];
}
