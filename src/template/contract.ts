import type { Position } from '../errors/position.js';
import type { CallArguments } from '../values/function.js';
import type { RawValue } from '../values/raw-value.js';
import type { Value } from '../values/value.js';
import type { VaultTexts } from '../vault/vault-texts.js';
import type { RunCaches } from './caches.js';

/** Variables by name, as written. The templater renders each when it is read, and never changes one. */
export interface Variables {
  get(name: string): RawValue | undefined;
  /** A name that is defined in several places may be repeated, except by a `Templater`'s own. */
  names(): Iterable<string>;
  /** Whether a message must not show its value. Where this is missing, no value may be shown. */
  isSecret?(name: string): boolean;
}

export type PluginKind = 'filter' | 'test' | 'lookup';

/** The filters, tests and lookups that the project, its collections and its ansible-core have in Python. */
export interface PythonPlugins {
  /** Whether Python may have this plugin, as far as files show. With `isNative`, whether the project may replace ours. */
  mayProvide(kind: PluginKind, name: string, isNative: boolean): boolean;
  has(kind: PluginKind, name: string): boolean;
  /** Gives `undefined` if Python has no such plugin after all. A lookup's terms are `args.positional`, and so is a filter's input. */
  call(kind: PluginKind, name: string, args: CallArguments, templater: Templater, isNative: boolean): Value | undefined;
}

/** The version of ansible-core that a run follows, and the settings that bear on its rules for templates. */
export interface FollowedRules {
  readonly minor: number;
  readonly revision: number;
  readonly jinja2Native: boolean;
  readonly allowBrokenConditionals: boolean | undefined;
  readonly strictConditions: boolean;
}

/** What templates need of the run around them. */
export interface TemplateServices {
  /** The run's working directory and environment. Nothing reads those of the process. */
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Reads one of the user's files, and decrypts it if it is a vault file. */
  readFile(path: string): Buffer;
  /** Parses one of the user's YAML or JSON files, with its `!vault` values. */
  loadData(path: string): RawValue;
  /** The hosts that match a pattern. */
  matchHosts(pattern: string): string[];
  /** A setting by the name that `lookup('config', …)` uses. */
  setting(name: string): Value | undefined;
  /** Says something once a run, on stderr. */
  warn(message: string, position?: Position): void;
  /** Whether one of the user's files has exactly this plain text as a value. Only such text may become code. */
  isWrittenByUser(text: string): boolean;
  readonly vaultTexts: VaultTexts;
  readonly followed: FollowedRules;
  readonly caches: RunCaches;
  readonly pythonPlugins?: PythonPlugins | undefined;
  /** Is told how each `if`, `elif` and `for` went. `offset` is the node's; a loop is taken if it had an item. */
  readonly onBranch?: ((template: Expression, offset: number, isTaken: boolean) => void) | undefined;
}

/** Jinja without its braces, as in `when`. */
export interface Expression {
  readonly source: string;
  readonly position?: Position | undefined;
}

/** How a template file is read. Its `#jinja2:` header overrides these. */
export interface FileSyntax {
  readonly trimBlocks?: boolean | undefined;
  readonly lstripBlocks?: boolean | undefined;
  readonly newlineSequence?: string | undefined;
  readonly blockStart?: string | undefined;
  readonly blockEnd?: string | undefined;
  readonly variableStart?: string | undefined;
  readonly variableEnd?: string | undefined;
  readonly commentStart?: string | undefined;
  readonly commentEnd?: string | undefined;
}

/** What a template file is rendered for: a file, or a lookup with or without `convert_data`. */
export type FileUse = 'file' | 'data' | 'text';

/**
 * Renders against one set of variables. Results are finished: plain lists and dicts, with `omit` taken out of
 * them. An Undefined in a result throws `UndefinedError`; every other fault is a `UserError` too.
 * Files are looked for along the variable `ansible_search_path`.
 */
export interface Templater {
  readonly services: TemplateServices;
  /** As written. Python plugins get them so, as under Ansible. */
  readonly variables: Variables;
  /** Renders every template in `raw`. Gives `undefined` if the whole of it is `omit`. */
  resolve(raw: RawValue): Value | undefined;
  /** The same for a `loop`. Up to ansible-core 2.18, an `omit` inside an item stays there. */
  resolveLoop(raw: RawValue): Value | undefined;
  /** What `set_fact` stores for a rendered value. */
  factValue(value: Value): Value;
  /** A list or dict as the `content` of a file. */
  contentJson(value: Value): string;
  /** With `standIn`, each undefined part of the result becomes what that gives for its message. */
  evaluate(expression: Expression, standIn?: (message: string) => Value): Value;
  /** Python's truth of a `when`, `until` or `that`. One that is no boolean may warn or fail. */
  holds(condition: Expression): boolean;
  /** A variable's finished value, or `undefined` if none has that name. */
  variable(name: string): Value | undefined;
  /** A variable that has been set, without rendering it. */
  has(name: string): boolean;
  /** Renders a template file, with `ansible_managed` and `template_*`. The caller sets `template_path` and `template_destpath`. */
  renderFile(path: string, syntax?: FileSyntax): string;
  /** The same as a value: a file that holds one expression keeps its type, as in `lookup('template', …)`. */
  fileValue(path: string, syntax?: FileSyntax, use?: FileUse): Value;
  /** The items of `with_<name>: <terms>`. The task's module tells `first_found` where to look. */
  loopItems(lookup: string, terms: RawValue, action?: string): Value[];
  /** The same, with these variables on top. */
  with(variables: ReadonlyMap<string, RawValue>): Templater;
}
