import type { Position } from '../errors/position.js';
import type { Expression } from '../template/contract.js';
import type { RawDict, RawValue, TemplateText } from '../values/raw-value.js';
import type { SourceDict } from '../yaml/source-nodes.js';

export interface Playbook {
  readonly path: string;
  readonly plays: readonly Play[];
}

/** What is known of a play before its tasks are loaded, which is all that their templated file names may use. */
export interface PlayHead {
  readonly position: Position;
  /** Its name, else its `hosts`, as written. */
  readonly title: string;
  /** The folder of the playbook that holds it. */
  readonly folder: string;
  /** Keywords that the engine renders when the play starts, such as `hosts` and `serial`. */
  readonly source: SourceDict;
  readonly vars: RawDict;
}

export interface Play extends PlayHead {
  readonly scope: Scope;
  readonly gatherFacts: Task;
  readonly preTasks: readonly Node[];
  /** `roles`, then `tasks`. */
  readonly tasks: readonly Node[];
  readonly postTasks: readonly Node[];
  /** In the order in which they enter the table. */
  readonly handlers: readonly Task[];
  /** Those that it lists, then those that it imports, each after the ones that it imports in turn. */
  readonly roles: readonly Role[];
  /** Those of them whose variables the whole play sees. */
  readonly publicRoles: readonly Role[];
}

export type Node = Task | Block | RoleRun;

export interface Block {
  readonly kind: 'block';
  /**
   * Set on a dependency that the play has named before: the roles in it that have tasks. A host that has finished them
   * all passes over it. Reading `body` loads it, and reading that of every repeat takes exponential time.
   */
  readonly repeats?: readonly Role[];
  readonly body: readonly Node[];
  readonly rescue: readonly Node[];
  readonly always: readonly Node[];
}

export interface RoleRun {
  readonly kind: 'role';
  readonly role: Role;
  readonly body: readonly Node[];
}

export interface Role {
  /** With its collection in front, if it has one. */
  readonly name: string;
  readonly shortName: string;
  readonly collection: string | undefined;
  readonly folder: string;
  /** The role that depends on this one, or includes it. */
  readonly parent: Role | undefined;
  /** Named under `roles` or `dependencies`, and not by a task. */
  readonly isListed: boolean;
  /** The whole play sees its variables. */
  readonly isPublic: boolean;
  /** Equal for two uses that count as the same, of which the second runs only if `allowsDuplicates`. */
  readonly identity: string;
  readonly allowsDuplicates: boolean;
  /** Layers, lowest first, with those of its dependencies below its own. */
  readonly defaults: readonly RawDict[];
  readonly vars: readonly RawDict[];
  /** What a role that it depends on or brings in sees of it and of its parents, which is none of their dependencies'. */
  readonly handsOn: { readonly defaults: readonly RawDict[]; readonly vars: readonly RawDict[] };
  readonly parameters: RawDict;
  readonly dependencyNames: readonly string[];
}

/** What a task has inherited from its play, roles, imports and blocks, with its own keywords on top. */
export interface Scope {
  /** Keywords of which the innermost wins, such as `become`. */
  readonly keywords: ReadonlyMap<string, Keyword>;
  readonly when: readonly Expression[];
  readonly tags: readonly string[];
  /** Outermost first. */
  readonly environment: readonly RawValue[];
  /** By the module's qualified name, or `group/name`. */
  readonly moduleDefaults: ReadonlyMap<string, RawValue>;
  readonly collections: readonly string[];
  readonly role: Role | undefined;
  /** Layers of variables, each list lowest first. */
  readonly roleDefaults: readonly RawDict[];
  readonly roleVars: readonly RawDict[];
  readonly vars: readonly RawDict[];
  /** Those of roles, then those of includes, which win even from further out. */
  readonly parameters: readonly RawDict[];
  readonly roleParameterCount: number;
  /** The scope of the nearest `include_role` or `import_role`. */
  readonly importer: Scope | undefined;
  /** The task files that led here, outermost first. */
  readonly files: readonly string[];
  /** Those among them that were imported since the last dynamic include. A repeat among these is a cycle. */
  readonly imports: readonly string[];
  /** The folder in the name that each include or import of tasks gave, outermost first, since the role began. */
  readonly writtenFolders: readonly string[];
  readonly inHandlers: boolean;
  /** A dynamic include led here. */
  readonly isIncluded: boolean;
}

export interface Keyword {
  readonly value: RawValue;
  readonly position: Position;
}

export interface Task {
  readonly kind: 'task';
  readonly position: Position;
  /** As written, for `ansible_failed_task` and to tell two handlers apart. */
  readonly source: RawDict;
  readonly name: string | TemplateText | undefined;
  readonly action: Action;
  readonly scope: Scope;
  /** The scope around it. A dynamic include hands on this one, and keeps its own keywords to itself. */
  readonly outerScope: Scope;
  readonly loop: Loop | undefined;
  readonly register: string | undefined;
  readonly changedWhen: readonly Expression[];
  readonly failedWhen: readonly Expression[];
  readonly until: readonly Expression[];
  readonly listen: readonly string[];
  readonly after: readonly Reference[];
  readonly only: readonly Reference[] | undefined;
  readonly subscribe: Subscription | undefined;
  readonly triggers: Keyword | undefined;
}

export interface Action {
  /** As the task spells it. */
  readonly name: string;
  readonly position: Position;
  /** Set for what the engine does itself. */
  readonly directive: Directive | undefined;
  readonly args: RawDict;
  /** `args: "{{ options }}"`, which lies below `args`. */
  readonly argsTemplate: TemplateText | undefined;
  /** `action: "{{ module }} a=1"`, whose arguments can be split only once the module is known. */
  readonly templated: { readonly name: TemplateText; argsFor(module: string): RawDict } | undefined;
}

export type Directive = 'meta' | 'include_tasks' | 'include_role' | 'import_tasks' | 'import_role';

export interface Loop {
  /** Set for `with_<lookup>`. */
  readonly lookup: string | undefined;
  readonly items: RawValue;
  readonly position: Position;
  readonly control: RawDict;
  readonly breakWhen: readonly Expression[];
}

export interface Reference {
  readonly name: string;
  readonly position: Position;
}

export interface Subscription {
  readonly names: readonly Reference[];
  /** A lone string, which is one name if a task has it, and else the `names` between its commas. */
  readonly whole: Reference | undefined;
}
