import { evaluate } from '../effects/evaluation.js';
import type { Project } from '../engine/run.js';
import { searchOf } from '../engine/task/arguments.js';
import { PlayVariables } from '../vars/play-variables.js';
import { attemptOr } from '../errors/attempt.js';
import type { Position } from '../errors/position.js';
import { moduleSupport } from '../modules/compat.js';
import { nativeModule } from '../modules/registry.js';
import type { Play, Task } from '../playbook/tree.js';
import { missingPlugins, type PluginUse } from '../template/analysis/plugin-uses.js';
import { findFile } from '../template/search-path.js';
import { isRawDict, TemplateText, type RawValue } from '../values/raw-value.js';

/** A module that a playbook calls, or a plugin that it calls and we lack. */
export interface Use {
  readonly kind: 'module' | 'filter' | 'test' | 'lookup';
  readonly name: string;
  readonly support: 'native' | 'bridged' | 'python' | 'missing';
  readonly position: Position;
  readonly reason?: string | undefined;
  readonly hint?: string | undefined;
  readonly actionPlugin?: string | undefined;
  /** No module has this name, so that Ansible would not load the playbook either. */
  readonly isUnresolved?: boolean;
  /** Running the task is sure to need it. */
  readonly isCertain: boolean;
}

/** What a task's module and arguments need, with the template file that they name, if they name it in so many words. */
export async function usesOfTask(task: Task, play: Play, project: Project): Promise<Use[]> {
  const { args, position } = task.action;
  const plugins = [...pluginsIn(args, position), ...pluginsInTemplateFile(task, play, project)];
  const module = await moduleUse(task, play, project);
  return [...(module ? [module] : []), ...(await notInPython(plugins, project))];
}

/** None for what the engine does itself, and for a module whose name is a template. */
export async function moduleUse(task: Task, play: Play, { sources, settings }: Project): Promise<Use | undefined> {
  const { name, args, position, directive, templated } = task.action;
  if (directive || templated) return undefined;
  const { kind, isInstalled, ...details } = await moduleSupport(name, args, searchOf(task, play, sources), settings);
  const isUnresolved = kind === 'missing' && !isInstalled;
  return { kind: 'module', name, support: kind, position, ...details, isUnresolved, isCertain: true };
}

/** Python is asked only about a name that is sure to be used, and that no file of the project seems to define. */
async function notInPython(uses: Use[], { services: { pythonPlugins: python } }: Project): Promise<Use[]> {
  const isInPython = ({ kind, name, isCertain }: Use): boolean =>
    kind !== 'module' &&
    python?.mayProvide(kind, name, false) === true &&
    // One that is there and cannot be loaded is left to its task, since an earlier one may install what it lacks.
    (!isCertain || python.mayProvide(kind, name, true) || attemptOr(true, () => python.has(kind, name)));
  return uses.length === 0 ? uses : evaluate(() => uses.filter((use) => !isInPython(use)));
}

/** The plugins that we lack among all the templates in a value. */
function pluginsIn(raw: RawValue, near: Position): Use[] {
  if (raw instanceof TemplateText) return pluginsInText(raw.source, raw.position ?? near, true);
  const parts = Array.isArray(raw) ? raw : isRawDict(raw) ? [...raw.values()] : [];
  return parts.flatMap((part) => pluginsIn(part, near));
}

/** Text that does not parse has no uses. Its fault is reported when it is rendered. */
function pluginsInText(text: string, position: Position, isRendered: boolean): Use[] {
  return attemptOr([], () => missingPlugins(text, 'template')).map((plugin) =>
    useOfPlugin(plugin, position, isRendered),
  );
}

function useOfPlugin({ kind, name, certain }: PluginUse, position: Position, isRendered: boolean): Use {
  return {
    kind,
    name,
    support: 'missing',
    position,
    reason: `there is no ${kind} named "${name}"`,
    isCertain: certain && isRendered,
  };
}

function pluginsInTemplateFile({ action, scope }: Task, play: Play, project: Project): Use[] {
  const source = action.args.get('src');
  const hasOwnSyntax = [...action.args.keys()].some((key) => String(key).endsWith('_string'));
  if (nativeModule(action.name)?.name !== 'ansible.builtin.template' || typeof source !== 'string' || hasOwnSyntax)
    return [];
  return attemptOr([], () => {
    const path = findFile(
      new PlayVariables(project.variables, play, []).templater(undefined, scope),
      'templates',
      source,
    );
    const text = path === undefined ? '' : project.services.readFile(path).toString();
    return pluginsInText(text, action.position, !text.startsWith('#jinja2:'));
  });
}
