import type { Settings } from '../config/settings.js';
import { LIMITS } from '../errors/limits.js';
import { displayPath, type Position } from '../errors/position.js';
import { LoadError } from '../errors/user-error.js';
import { nativeModule } from '../modules/registry.js';
import { toText } from '../values/print.js';
import { TemplateText, type RawDict, type RawValue } from '../values/raw-value.js';
import type { SourceDict } from '../yaml/source-nodes.js';
import { builtinName } from './action.js';
import { conditionsAt, itemsAt, mappingAt, referencesAt, requireMapping, writtenText } from './fields.js';
import type { Loading } from './loading.js';
import { KEYWORDS } from './schema/keywords.js';
import type { Keyword, Scope } from './tree.js';

export const EMPTY_SCOPE: Scope = {
  keywords: new Map(),
  when: [],
  tags: [],
  environment: [],
  moduleDefaults: new Map(),
  collections: [],
  role: undefined,
  roleDefaults: [],
  roleVars: [],
  vars: [],
  parameters: [],
  roleParameterCount: 0,
  importer: undefined,
  files: [],
  imports: [],
  writtenFolders: [],
  inHandlers: false,
  isIncluded: false,
};

/** The scope inside a play, role, import, block or task. The caller places its `vars`, whose rank differs. */
export function inherit(outer: Scope, node: SourceDict, loading: Loading): Scope {
  const withVars = (): Scope => ({ ...outer, vars: [...outer.vars, mappingAt(node, 'vars')] });
  const tagsOf = (raw: RawValue): string[] => {
    const value = raw instanceof TemplateText ? (loading.render(raw, withVars()) ?? []) : raw;
    return Array.isArray(value)
      ? value.flatMap(tagsOf)
      : writtenText(value)
          .split(',')
          .map((tag) => tag.trim());
  };
  return {
    ...outer,
    keywords: overriding(outer.keywords, inheritedKeywords(node)),
    when: appended(outer.when, conditionsAt(node, 'when')),
    tags: appended(
      outer.tags,
      itemsAt(node, 'tags').flatMap(({ value }) => tagsOf(value)),
    ),
    environment: appended(
      outer.environment,
      itemsAt(node, 'environment').map(({ value }) => value),
    ),
    moduleDefaults: overriding(outer.moduleDefaults, moduleDefaults(node)),
    collections: node.has('collections')
      ? referencesAt(node, 'collections').map(({ name }) => name)
      : outer.collections,
  };
}

/** The scope inside a block, an import or a task. */
export function inheritWithVars(outer: Scope, node: SourceDict, loading: Loading): Scope {
  return { ...inherit(outer, node, loading), vars: withLayer(outer.vars, variablesAt(node)) };
}

export function withLayer(layers: readonly RawDict[], layer: RawDict): readonly RawDict[] {
  return layer.size === 0 ? layers : [...layers, layer];
}

/** The `vars` of a node, whose names must be ones that a template can use. */
export function variablesAt(node: SourceDict): RawDict {
  if ((node.get('vars') ?? null) === null) return new Map();
  const vars = requireMapping({ value: node.get('vars') ?? null, position: node.valuePosition('vars') }, '"vars"');
  for (const name of vars.keys()) requireVariableName(toText(name), vars.keyPosition(name));
  return vars;
}

export function requireVariableName(name: string, position: Position): string {
  if (/^[A-Za-z_]\w*$/.test(name)) return name;
  throw new LoadError(`"${name}" is not a valid variable name`, {
    position,
    hint: 'use letters, digits and underscores, and do not start with a digit',
  });
}

/** The scope inside another file. A dynamic include may repeat a file, since a condition can end it. */
export function enterFile(outer: Scope, path: string, how: 'import' | 'include', position: Position): Scope {
  if (how === 'import' && outer.imports.includes(path)) {
    const cycle = [...outer.imports.slice(outer.imports.indexOf(path)), path].map(displayPath).join(' -> ');
    throw new LoadError(`these imports form a cycle: ${cycle}`, { position });
  }
  if (outer.files.length >= LIMITS.includeDepth) {
    throw new LoadError(`includes and imports are nested more than ${LIMITS.includeDepth} deep`, { position });
  }
  return { ...outer, files: [...outer.files, path], imports: how === 'import' ? [...outer.imports, path] : [path] };
}

/** Whether `no_log` may be on. A templated one counts, since rendering it takes a host. */
export function mayBeHidden({ keywords }: Scope, settings: Settings): boolean {
  return Boolean(keywords.get('no_log')?.value ?? settings.noLog);
}

/** `systemd` and `systemd_service` are one module, and yet two keys of `module_defaults`. */
export function moduleDefaultsKey(module: string): string {
  return builtinName(module) === 'systemd' ? 'systemd' : defaultsKey(module);
}

/** One name for a module, whichever way it is spelt. */
export function defaultsKey(module: string): string {
  return nativeModule(module)?.name ?? builtinName(module);
}

function inheritedKeywords(node: SourceDict): [string, Keyword][] {
  return [...node]
    .filter(([key, value]) => value !== null && KEYWORDS.get(String(key))?.inherited)
    .map(([key, value]) => [String(key), { value, position: node.valuePosition(key) }]);
}

function moduleDefaults(node: SourceDict): [string, RawValue][] {
  return itemsAt(node, 'module_defaults').flatMap((item) =>
    [...requireMapping(item, '"module_defaults"')].map(([name, args]): [string, RawValue] => [
      moduleDefaultsKey(toText(name)),
      args,
    ]),
  );
}

function appended<Item>(outer: readonly Item[], own: readonly Item[]): readonly Item[] {
  return own.length === 0 ? outer : [...outer, ...own];
}

function overriding<Item>(outer: ReadonlyMap<string, Item>, own: [string, Item][]): ReadonlyMap<string, Item> {
  return own.length === 0 ? outer : new Map([...outer, ...own]);
}
