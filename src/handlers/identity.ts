import { createHash } from 'node:crypto';
import { writtenText } from '../playbook/fields.js';
import { defaultsKey } from '../playbook/scope.js';
import { writtenName } from '../playbook/selection.js';
import type { PlayHead, Task } from '../playbook/tree.js';
import { toText, typeName } from '../values/print.js';
import type { RawValue } from '../values/raw-value.js';
import { isDict, type Value } from '../values/value.js';
import type { Handler } from './handler.js';

// How later runs know a task again. Hosts keep these digests, so a change to any of them is a new record format.

export interface Identity {
  /** `role NAME` or `play NAME`. */
  readonly owner: string;
  /** As written, so that it holds no variable's value. For people only. */
  readonly name: string;
  readonly digest: string;
}

/** A dynamic include that led to a task. */
export interface Via extends Identity {
  /** A digest of its loop's item. */
  readonly item?: string | undefined;
}

/** A task, and the way by which a host came to it. */
export interface Origin {
  readonly task: Identity;
  readonly via: readonly Via[];
}

export function digestOf(...parts: readonly string[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);
}

export function identifyTask(task: Task, play: PlayHead, name = writtenName(task)): Identity {
  const { action, scope } = task;
  const owner = scope.role ? `role ${scope.role.name}` : `play ${play.title}`;
  const args = [...action.args].map(([key, value]): RawValue => [key, value]).map(writtenText);
  const known = name === undefined ? [defaultsKey(action.name), ...args.toSorted()] : [name];
  return { owner, name: writtenName(task) ?? action.name, digest: digestOf(owner, ...known) };
}

/** A handler is known by its rendered name, since one role can define `restart {{ service }}` many times. */
export function identifyHandler({ task, name }: Handler, play: PlayHead): Identity {
  return identifyTask(task, play, name);
}

export function identifyInclude(task: Task, play: PlayHead, item: Value | undefined): Via {
  const identity = identifyTask(task, play);
  return item === undefined ? identity : { ...identity, item: digestOfValue(identity.digest, item) };
}

/** Equal for equal values, whatever the order of a dict's keys. */
export function digestOfValue(salt: string, value: Value): string {
  return digestOf(salt, canonical(value));
}

export function digestOfOrigin({ task, via }: Origin): string {
  return digestOf(task.digest, ...via.flatMap(({ digest, item = '' }) => [digest, item]));
}

export function isSameOrigin(left: Origin, right: Origin): boolean {
  return left.task.digest === right.task.digest && left.via.length === right.via.length && leadsTo(left.via, right);
}

/** Whether these includes are the first on the way to `origin`. One that is given without an item stands for any. */
export function leadsTo(includes: readonly Via[], origin: Origin): boolean {
  return includes.every(({ digest, item }, depth) => {
    const taken = origin.via[depth];
    return taken?.digest === digest && (item === undefined || item === taken.item);
  });
}

function canonical(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (!isDict(value)) return `${typeName(value)} ${JSON.stringify(toText(value))}`;
  const entries = Array.from(value, (entry) => canonical(entry));
  return `{${entries.toSorted().join()}}`;
}
