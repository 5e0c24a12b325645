import { attempt, attemptOr } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import type { Handler } from '../../handlers/handler.js';
import { nativeModule } from '../../modules/registry.js';
import { itemsOf, writtenText } from '../../playbook/fields.js';
import { titleOf } from '../../playbook/selection.js';
import type { Task } from '../../playbook/tree.js';
import type { Templater } from '../../template/contract.js';
import { toText } from '../../values/print.js';
import { TemplateText } from '../../values/raw-value.js';
import type { TaskInfo } from '../events.js';
import type { Run } from '../run.js';
import { moduleNameOf } from './arguments.js';
import type { TaskView } from './view.js';

/** A task as events show it. Without a view, its name stands as written. */
export function describeTask(run: Run, stop: Task | Handler, view: TaskView | undefined): TaskInfo {
  const task = stop.kind === 'handler' ? stop.task : stop;
  const { action, scope, position } = task;
  const notify = scope.keywords.get('notify');
  const module = attemptOr(undefined, () => view && moduleNameOf(view)) ?? action.name;
  return {
    id: run.idOf(task),
    name: stop.kind === 'handler' && !stop.nameFault ? stop.title : titleOf(task, nameOf(task, view)),
    action: action.name,
    builtin: action.directive ?? nativeModule(module)?.name.split('.').at(-1),
    role: scope.role?.name,
    position,
    isHandler: scope.inHandlers,
    checkMode: attemptOr(undefined, () => view?.checkMode) ?? run.options.check,
    tags: scope.tags,
    notify: notify ? itemsOf(notify).map(({ value }) => writtenText(value)) : [],
  };
}

function nameOf({ name }: Task, view: TaskView | undefined): string | undefined {
  if (!(name instanceof TemplateText)) return name;
  if (view === undefined) return name.source;
  const whole = attempt(() => toText(view.templater.resolve(name) ?? ''));
  return whole instanceof UserError ? withFaultsMarked(name, view.templater) : whole;
}

/** A name that cannot be rendered fails nothing. Each expression that is at fault says so in its place. */
function withFaultsMarked({ source, position }: TemplateText, templater: Templater): string {
  let faults = 0;
  return source.replace(/\{\{.*?\}\}/gs, (expression) => {
    const text = attempt(() => toText(templater.resolve(new TemplateText(expression, position)) ?? ''));
    return text instanceof UserError ? `<< error ${++faults} - ${text.message} >>` : text;
  });
}
