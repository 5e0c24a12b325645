import { Choices } from './templates-choices.js';

export type Theme = 'variables' | 'roles' | 'search' | 'delegation' | 'failures';
export type Mapping = Record<string, unknown>;

/** Where a list of tasks stands. Paths start at the directory of the case. */
export interface Place {
  readonly playFolder: string;
  /** The role's `tasks`, or else the directory of the playbook. */
  readonly base: string;
  readonly file: string;
  /** Those that it may use. A role uses only later ones, so there is no cycle. */
  readonly roles: readonly string[];
  readonly depth: number;
}

const shown = (...expressions: string[]): string => expressions.map((text) => `{{ ${text} | default('-') }}`).join(' ');

const VALUES = `${shown('v1', 'v2', 'v3', 'item')} {{ m | default({}) | to_json(sort_keys=true) }}`;
const ROLE = shown('role_name', 'ansible_parent_role_names');
const PROBES: Record<Theme, string> = {
  variables: `${VALUES} ${shown('hostvars.h1.v1')}`,
  roles: `${VALUES} ${ROLE} ${shown('ansible_play_role_names', 'ansible_dependent_role_names | sort')}`,
  search: shown('v1', 'ansible_search_path'),
  delegation: `${VALUES} ${shown('hostvars.h3.v1', 'hostvars.h3.v2', 'ansible_host')}`,
  failures: shown('ansible_failed_task.name', 'last.failed', 'last.skipped'),
};

/** A case while it is generated. Each value names the place that defines it, so the output shows which place won. */
export class Draft extends Choices {
  readonly files = new Map<string, string>();
  readonly strategy: string;
  readonly isFatal: boolean;
  /** h2 cannot be reached. */
  readonly losesHost: boolean;
  private count = 0;

  constructor(
    seed: number,
    readonly theme: Theme,
  ) {
    // Near seeds would otherwise start with the same choices.
    super(Math.imul(seed ^ (seed << 13), 0x9e3779b1));
    const isAboutFailures = theme === 'failures';
    this.strategy = isAboutFailures ? this.among(['linear', 'linear', 'free', 'host_pinned']) : 'linear';
    this.isFatal = isAboutFailures && this.strategy === 'linear' && this.chance(20);
    this.losesHost = isAboutFailures && this.chance(30);
  }

  write(path: string, content: unknown): void {
    this.files.set(path, `${JSON.stringify(content, null, 1)}\n`);
  }

  name(kind: string): string {
    return `${kind}${++this.count}`;
  }

  maybe(percent: number, make: () => Mapping): Mapping {
    return this.chance(percent) ? make() : {};
  }

  some<Item>(least: number, most: number, make: () => Item): Item[] {
    return Array.from({ length: least + this.below(most - least + 1) }, make);
  }

  variables(label: string, percent = 35): Mapping {
    return {
      ...this.maybe(percent, () => ({ v1: label })),
      ...this.maybe(percent, () => ({ v2: label })),
      ...this.maybe(percent, () => ({ v3: this.chance(50) ? `${label}(${shown('v1')})` : label })),
      ...this.maybe(percent, () => ({
        m: { [this.among(['a', 'b', 'c'])]: label, n: { [this.among(['x', 'y'])]: label } },
      })),
    };
  }

  probe(): Mapping {
    return { name: this.name('probe'), debug: { msg: PROBES[this.theme] } };
  }

  onSomeHosts(): string {
    return `inventory_hostname ${this.among(['==', '==', '!='])} '${this.among(['h1', 'h2', 'h3'])}'`;
  }

  moduleDefaults(label: string): Mapping {
    const module = this.among(['debug', 'ansible.builtin.debug', 'ansible.legacy.debug']);
    return this.maybe(15, () => ({ module_defaults: { [module]: { msg: `${label} ${shown('v2')}` } } }));
  }

  /** Keywords that a role, a block, an import and `apply` hand to their tasks. */
  keywords(label: string): Mapping {
    const { theme } = this;
    return {
      ...this.moduleDefaults(label),
      ...this.maybe(12, () => ({ when: this.onSomeHosts() })),
      ...(theme === 'roles' && this.maybe(25, () => ({ tags: this.among(['a', 'b']) }))),
      ...(theme === 'delegation' && this.maybe(25, () => this.delegation())),
      ...(theme === 'failures' && this.maybe(10, () => ({ ignore_errors: true }))),
    };
  }

  delegation(): Mapping {
    return {
      delegate_to: this.among(['h3', 'h3', 'h1', 'localhost', '{{ groups.db[-1] }}', '{{ inventory_hostname }}']),
      ...this.maybe(35, () => ({ delegate_facts: true })),
    };
  }
}
