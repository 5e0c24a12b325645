import type { Settings } from '../config/settings.js';
import type { Position } from '../errors/position.js';
import type { RawValue } from '../values/raw-value.js';
import type { Value } from '../values/value.js';
import type { Keyword, Node, PlayHead, Role, Scope, Task } from './tree.js';

/** What loading needs of the run around it. */
export interface Sources {
  readonly settings: Settings;
  /** Every role loaded so far. As in Ansible, the modules that a role ships are then there for any task. */
  readonly roleFolders: Set<string>;
  /** Folders by the names of their roles, which win over the search path. */
  readonly roleAliases?: ReadonlyMap<string, string> | undefined;
  /** `scope` is what the file inherits. Under `no_log`, no error quotes it. */
  loadData(path: string, scope?: Scope): RawValue;
  /** Renders with what is known before any host is: the play's, the roles' and extra variables. */
  render(raw: RawValue, play: PlayHead, roles: readonly Role[], scope: Scope): Value | undefined;
  warn(message: string, position: Position): void;
}

/** One piece of loading, such as a play or a dynamic include, and what it has found beside tasks. */
export interface Loading {
  readonly sources: Sources;
  readonly play: PlayHead;
  /** The roles that tasks have brought in, and their handlers. Each comes after those that it imports. */
  readonly roles: Role[];
  readonly handlers: HandlerEntry[];
  /** The first load of each dependency that need not be loaded again. */
  readonly dependencies: Map<string, LoadedRole>;
  /** How many it has rendered. */
  templates: number;
  /** Loads a list of tasks. Roles and task lists hold each other, so each reaches the other through here. */
  tasks(list: Keyword, scope: Scope): Node[];
  render(raw: RawValue, scope: Scope): Value | undefined;
}

export interface LoadedRole {
  readonly role: Role;
  /** Its dependencies, then itself. */
  readonly nodes: readonly Node[];
  readonly handlers: readonly HandlerEntry[];
  /** Those among them that have a task, each once. */
  readonly withTasks: readonly Role[];
}

export type HandlerEntry = Task | RepeatedHandlers;

/** Stands for the handlers of a repeated dependency. */
interface RepeatedHandlers {
  readonly kind: 'repeat';
  readonly key: string;
  open(): readonly HandlerEntry[];
}
