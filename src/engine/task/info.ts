import { withoutEffects } from '../../effects/evaluation.js';
import { attempt, attemptOr } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import type { Handler } from '../../handlers/handler.js';
import { nativeModule } from '../../modules/registry.js';
import { itemsOf, writtenText } from '../../playbook/fields.js';
import { mayBeHidden } from '../../playbook/scope.js';
import { titleOf } from '../../playbook/selection.js';
import type { Task } from '../../playbook/tree.js';
import type { Templater } from '../../template/contract.js';
import { toText } from '../../values/print.js';
import { TemplateText } from '../../values/raw-value.js';
import type { TaskInfo } from '../events.js';
import type { OpenPlay } from '../play/open-play.js';
import { moduleNameOf } from './arguments.js';
import { checkModeOf } from './resolve.js';
import type { TaskVariables } from './task-variables.js';

/** A task as events show it. Without variables, its name stands as written. */
export function describeTask({ run }: OpenPlay, stop: Task | Handler, variables: TaskVariables | undefined): TaskInfo {
  const task = stop.kind === 'handler' ? stop.task : stop;
  const { action, scope, position } = task;
  const notify = scope.keywords.get('notify');
  // These two are rendered again when the task runs, and only then may they have an effect.
  const guess = <Type>(work: (known: TaskVariables) => Type): Type | undefined =>
    variables && attemptOr(undefined, () => withoutEffects(() => work(variables)));
  const module = guess(moduleNameOf) ?? action.name;
  const noLog = mayBeHidden(scope, run.settings) && !run.options.showsSecrets;
  return {
    id: run.idOf(task),
    name: stop.kind === 'handler' && !stop.nameFault ? stop.title : titleOf(task, nameOf(task, variables)),
    action: action.name,
    builtin: action.directive ?? nativeModule(module)?.name.split('.').at(-1),
    role: scope.role?.name,
    position,
    isHandler: scope.inHandlers,
    checkMode: guess((known) => checkModeOf({ run }, known)) ?? run.options.check,
    tags: scope.tags,
    args: noLog ? new Map() : action.args,
    noLog,
    notify: notify ? itemsOf(notify).map(({ value }) => writtenText(value)) : [],
  };
}

function nameOf({ name }: Task, variables: TaskVariables | undefined): string | undefined {
  if (!(name instanceof TemplateText)) return name;
  if (variables === undefined) return name.source;
  const whole = attempt(() => toText(variables.templater.resolve(name) ?? ''));
  return whole instanceof UserError ? withFaultsMarked(name, variables.templater) : whole;
}

/** A name that cannot be rendered fails nothing. Each expression that is at fault says so in its place. */
function withFaultsMarked({ source, position }: TemplateText, templater: Templater): string {
  let faults = 0;
  return source.replace(/\{\{.*?\}\}/gs, (expression) => {
    const text = attempt(() => toText(templater.resolve(new TemplateText(expression, position)) ?? ''));
    return text instanceof UserError ? `<< error ${++faults} - ${text.message} >>` : text;
  });
}
