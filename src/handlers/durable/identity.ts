import { createHash } from 'node:crypto';
import { writtenText } from '../../playbook/fields.js';
import { defaultsKey } from '../../playbook/scope.js';
import { writtenName } from '../../playbook/selection.js';
import type { PlayHead, Task } from '../../playbook/tree.js';
import { toText, typeName } from '../../values/print.js';
import { isDict, type Value } from '../../values/value.js';
import type { Handler } from '../handler.js';

// How later runs know a task again. Hosts keep these digests, so a change to any of them is a new record format.

export interface Identity {
  /** `role NAME` or `play NAME`. */
  readonly owner: string;
  /** As written, so that it holds no variable's value. For people only. */
  readonly name: string;
  readonly digest: string;
}

/** What tells tasks of one identity apart, in the order in which it is tried. */
export const MARKS = ['play', 'roles', 'vars', 'playVars', 'order'] as const;
export type Mark = (typeof MARKS)[number];

/** A task, or a dynamic include that led to one. */
export interface TaskIdentity extends Identity {
  /** For an include, a digest of its loop's item. */
  readonly item?: string | undefined;
  /** The same by `digestOfItem`, which the first release did not write. */
  readonly innerItem?: string | undefined;
  /** The role entries that led to it, outermost first. */
  readonly roles?: readonly string[] | undefined;
  /** A digest for each mark. The first release wrote none. */
  readonly marks?: Readonly<Record<Mark, string>> | undefined;
  /** The marks that it takes to tell this task from the others of its identity. */
  readonly telling?: readonly Mark[] | undefined;
}

/** A task, and the way by which a host came to it. */
export interface Origin {
  readonly task: TaskIdentity;
  readonly via: readonly TaskIdentity[];
}

export function digestOf(...parts: readonly string[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);
}

export function identifyTask(task: Task, play: PlayHead, name = writtenName(task)): Identity {
  const { action, scope } = task;
  const owner = scope.role ? `role ${scope.role.name}` : `play ${play.title}`;
  const args = (): string[] => Array.from(action.args, (argument) => writtenText(argument)).toSorted();
  const known = name === undefined ? [defaultsKey(action.name), ...args()] : [name];
  return { owner, name: writtenName(task) ?? action.name, digest: digestOf(owner, ...known) };
}

/** Each host asks at each notification, and a handler belongs to one play. */
const handlerIdentities = new WeakMap<Handler, Identity>();

/** A handler is known by its rendered name, since one role can define `restart {{ service }}` many times. */
export function identifyHandler(handler: Handler, play: PlayHead): Identity {
  const identity = handlerIdentities.get(handler) ?? identifyTask(handler.task, play, handler.name);
  handlerIdentities.set(handler, identity);
  return identity;
}

/** Equal for equal values, whatever the order of a dict's keys. */
export function digestOfValue(salt: string, value: Value): string {
  return digestOf(salt, canonical(value));
}

/** A loop over a registered loop is known by that one's items, since the rest of each result differs in a retry. */
export function digestOfItem(task: Identity, item: Value): string {
  const name = isDict(item) ? item.get('ansible_loop_var') : undefined;
  const inner = isDict(item) && typeof name === 'string' ? item.get(name) : undefined;
  return inner === undefined ? digestOfValue(task.digest, item).slice(0, 16) : digestOfItem(task, inner);
}

/** The keys of a task's trigger or revision: its own, and then one that it shared with its twins in the first release. */
export function keysOfOrigin({ task, via }: Origin): [own: string, shared: string] {
  const shared = digestOf(task.digest, ...via.flatMap(({ digest, item = '' }) => [digest, item]));
  const vars = [task, ...via].flatMap(({ marks, telling }) => (marks && telling?.includes('vars') ? [marks.vars] : []));
  return [vars.length === 0 ? shared : digestOf(shared, ...vars), shared];
}

export function isSameOrigin(recorded: Origin, met: Origin): boolean {
  return isSameTask(recorded.task, met.task) && isSameWay(recorded, met);
}

export function isSameWay(recorded: Origin, met: Origin): boolean {
  return (
    recorded.via.length === met.via.length &&
    recorded.via.every((include, depth) => isSameTask(include, met.via[depth]))
  );
}

/** A mark counts only where it tells twins apart, so that editing a task's `vars` does not make it another task. */
function isSameTask(recorded: TaskIdentity, met: TaskIdentity | undefined): boolean {
  if (recorded.digest !== met?.digest) return false;
  if (recorded.innerItem ? recorded.innerItem !== met.innerItem : recorded.item !== met.item) return false;
  const telling = [...(recorded.telling ?? []), ...(met.telling ?? [])];
  if (recorded.marks === undefined) return telling.every((mark) => mark === 'play' || mark === 'roles');
  const differs = (mark: Mark): boolean => recorded.marks?.[mark] !== met.marks?.[mark];
  // Its twin may stand in a playbook that this run does not have.
  return !telling.some(differs) && !(differs('play') && (differs('vars') || differs('playVars')));
}

function canonical(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (!isDict(value)) return `${typeName(value)} ${JSON.stringify(toText(value))}`;
  const entries = Array.from(value, (entry) => canonical(entry));
  return `{${entries.toSorted().join()}}`;
}
