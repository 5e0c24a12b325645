import { existsSync, realpathSync } from 'node:fs';
import { lineAndColumn, type Position } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import type { Task } from '../../playbook/tree.js';
import { writtenText } from '../../playbook/fields.js';
import type { Expression } from '../../template/contract.js';
import type { RoleContents } from '../checks/role-contents.js';
import type { Recording } from '../playbook-runner.js';
import type { Role } from '../role.js';
import type { StepName } from '../scenario/scenario.js';
import { branchesOf, type Branch } from './branches.js';
import { HandlerTally } from './handlers.js';

export interface CoveredTask {
  readonly name: string;
  readonly position: Position;
  /** How often it ran, on any host. */
  readonly runs: number;
}

export type CoveredBranch = Branch & { readonly runs: number };

/** What the author's roles hold, and how often each part ran. */
export interface Measurement {
  readonly tasks: readonly CoveredTask[];
  readonly handlers: readonly CoveredTask[];
  readonly branches: readonly CoveredBranch[];
}

/** Sums up what runs of the author's roles, over all the steps, hosts and scenarios of one command. */
export class Coverage {
  readonly handlers = new HandlerTally();
  private readonly roles = new Map<string, RoleContents>();
  private readonly runs = new Map<string, number>();
  /** By the paths that runs have met. A role may be reached through a symlink. */
  private readonly realPaths = new Map<string, string>();

  constructor(private readonly role: Role) {}

  readonly onBranch = ({ position }: Expression, offset: number, isTaken: boolean): void => {
    // A template in a YAML file starts after its key.
    if (position?.offset === 0) this.count(this.keyOf({ file: position.file, offset }, isTaken));
  };

  add(step: StepName, recording: Recording): void {
    this.handlers.add(step, recording);
    for (const { kind, task, status } of recording.results) {
      const key = this.keyOf(task.position);
      if (kind === 'host-result' && status !== 'skipped' && status !== 'unreachable') this.count(key);
    }
  }

  /** Whether a task of the role in this folder has been reached. */
  hasEntered(folder: string): boolean {
    return folder === this.role.folder || [...this.realPaths.values()].some((path) => path.startsWith(`${folder}/`));
  }

  knows(folder: string): boolean {
    return this.roles.has(folder);
  }

  addRoles(roles: readonly RoleContents[]): void {
    for (const contents of roles) this.roles.set(contents.folder, contents);
  }

  measure(): Measurement {
    const roles = [...this.roles.values()];
    const branches = roles
      .flatMap(({ templates }) => templates)
      .flatMap(({ file, tree }) => (tree instanceof UserError ? [] : branchesOf(file, tree)));
    return {
      tasks: this.covered(roles.flatMap(({ tasks }) => tasks)),
      handlers: this.covered(roles.flatMap(({ handlers }) => handlers)),
      branches: branches.map((branch) => ({
        ...branch,
        runs: this.runs.get(this.keyOf(branch.position, branch.isTaken)) ?? 0,
      })),
    };
  }

  /** A `meta` task gives no result, so nothing tells that it ran. */
  private covered(tasks: readonly Task[]): CoveredTask[] {
    return tasks
      .filter(({ action }) => action.directive !== 'meta')
      .map(({ name, action, position }) => ({
        name: writtenText(name ?? action.name),
        position,
        runs: this.runs.get(this.keyOf(position)) ?? 0,
      }))
      .sort(
        ({ position: one }, { position: other }) =>
          one.file.path.localeCompare(other.file.path, 'en') || one.offset - other.offset,
      );
  }

  private count(key: string): void {
    this.runs.set(key, (this.runs.get(key) ?? 0) + 1);
  }

  /** By line and column, which do not depend on how a reader takes the file's line ends. */
  private keyOf(position: Position, isTaken?: boolean): string {
    const { path } = position.file;
    const real = this.realPaths.get(path) ?? (existsSync(path) ? realpathSync(path) : path);
    this.realPaths.set(path, real);
    const { line, column } = lineAndColumn(position);
    return `${real}:${line}:${column}:${isTaken ?? ''}`;
  }
}
