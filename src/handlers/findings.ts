import { describePosition, type Position } from '../errors/position.js';
import { closestName } from '../errors/suggest.js';
import { writtenText } from '../playbook/fields.js';
import type { Outline } from '../playbook/outline.js';
import type { Task } from '../playbook/tree.js';
import type { PreparedPlay } from './contract.js';
import type { Handler } from './handler.js';
import { hasTemplatedNotification, literalNotifications, notifiersOf } from './notifiers.js';
import { placeOf } from './subscriptions.js';
import type { HandlerTable } from './table.js';

export interface Finding {
  readonly message: string;
  readonly position: Position;
  readonly hint?: string | undefined;
  /** Every run warns of it. The others are shown by `--syntax-check`. */
  readonly warnsAlways: boolean;
  /** `--strict-handlers` refuses it. */
  readonly isFault: boolean;
}

/** What is wrong or odd in a play's handlers, as far as can be known before it runs. */
export function findingsOf(outline: Outline, table: HandlerTable): Finding[] {
  return [
    ...unanswered(outline, table),
    ...table.handlers.flatMap((handler) => shadowed(handler, table)),
    ...table.handlers.flatMap(unnamed),
    ...neverNotified(outline, table),
  ];
}

/** The handler that gets the notifications meant for this one. One role that is loaded twice does not count. */
export function shadowOf(handler: Handler, table: HandlerTable): Handler | undefined {
  const winner = handler.name === undefined ? undefined : table.named(handler.name);
  return winner && placeOf(winner.task) !== placeOf(handler.task) ? winner : undefined;
}

/** Whether a play has a handler for the name, or an include that may bring one. */
export function mayAnswer({ fullTable, outline }: PreparedPlay, name: string): boolean {
  return fullTable.answer(name).length > 0 || outline.closedIncludes.length > 0;
}

export function unansweredMessage(name: string): string {
  return `no handler is named or listens to "${name}"`;
}

/** Why nothing answers a name: it is misspelt, or the name of its handler could not be rendered. */
export function unansweredHint(name: string, table: HandlerTable): string | undefined {
  const unnamedHandler = table.handlers.find(({ nameFault }) => nameFault);
  const closest = closestName(name, table.addresses());
  const [meant] = closest === undefined ? [] : table.answer(closest);
  const hints = [
    meant && `did you mean "${closest}" (${describePosition(meant.task.position)})?`,
    unnamedHandler && `${nameFaultMessage(unnamedHandler)} (${describePosition(unnamedHandler.task.position)})`,
  ];
  return hints.filter((hint) => hint !== undefined).join(' ') || undefined;
}

function unanswered({ tasks, closedIncludes }: Outline, table: HandlerTable): Finding[] {
  const closed = new Set(closedIncludes.map(({ task }) => task));
  // A name needs its answer when it is notified, so only an include before the task could add one.
  let unopened: Task | undefined;
  return tasks.flatMap(({ task }) => {
    if (closed.has(task)) unopened ??= task;
    return literalNotifications(task)
      .filter(({ name }) => table.answer(name).length === 0)
      .map(({ name, position }) => ({
        message: unopened
          ? `"${name}" has no answer unless the include at ${describePosition(unopened.position)} brings one`
          : unansweredMessage(name),
        position,
        hint: unansweredHint(name, table),
        warnsAlways: unopened === undefined,
        isFault: unopened === undefined,
      }));
  });
}

function shadowed(handler: Handler, table: HandlerTable): Finding[] {
  const winner = shadowOf(handler, table);
  if (winner === undefined) return [];
  const { position, source } = handler.task;
  const inOneList = position.file.path === winner.task.position.file.path;
  return [
    {
      message: `the handler "${handler.name}" is shadowed by the one at ${describePosition(winner.task.position)}`,
      position,
      hint: inOneList ? 'Conn3x runs the last of the two, and Ansible picks the first' : undefined,
      warnsAlways: inOneList || writtenText(source) !== writtenText(winner.task.source),
      isFault: true,
    },
  ];
}

function unnamed(handler: Handler): Finding[] {
  if (handler.nameFault === undefined) return [];
  const hint = "a handler's name is rendered once for the play, without any host's variables";
  return [
    { message: nameFaultMessage(handler), position: handler.task.position, hint, warnsAlways: false, isFault: true },
  ];
}

function nameFaultMessage({ title, nameFault }: Handler): string {
  return `the name of the handler "${title}" cannot be rendered: ${nameFault?.message}`;
}

function neverNotified({ tasks: outlined, closedIncludes }: Outline, table: HandlerTable): Finding[] {
  const tasks = outlined.map(({ task }) => task);
  if (closedIncludes.length > 0 || tasks.some(hasTemplatedNotification)) return [];
  const notifiers = [...notifiersOf(table, tasks)];
  const notified = new Set(notifiers.filter(([, by]) => by.length > 0).map(([{ task }]) => placeOf(task)));
  return table.handlers
    .filter((handler) => !notified.has(placeOf(handler.task)) && !handler.nameFault && !shadowOf(handler, table))
    .map(({ title, task: { position } }) => ({
      message: `the handler "${title}" is never notified`,
      position,
      warnsAlways: false,
      isFault: false,
    }));
}
