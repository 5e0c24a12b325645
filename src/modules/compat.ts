import type { Settings } from '../config/settings.js';
import { TemplateText, type RawDict } from '../values/raw-value.js';
import { Places } from './bridge/places.js';
import { unknownArguments, unsupportedArguments } from './call/check-arguments.js';
import type { ModuleSearch } from './module.js';
import { lackOfCoreForPlugins } from './python-plugins.js';
import { locateModule, type BridgedLocation } from './resolve.js';

export interface ModuleSupport {
  readonly kind: 'native' | 'bridged' | 'python' | 'missing';
  readonly actionPlugin?: string | undefined;
  readonly reason?: string | undefined;
  readonly hint?: string | undefined;
  /** Of one that is missing: its name is known, and it is this call of it that cannot be run. */
  readonly isInstalled?: boolean | undefined;
}

/** How a call would be run, as far as that shows without rendering it or touching a host. */
export async function moduleSupport(
  name: string,
  args: RawDict,
  search: ModuleSearch,
  settings: Settings,
): Promise<ModuleSupport> {
  const location = locateModule(name, search, settings);
  if (location.kind === 'action') {
    if (new Places(search, settings).core !== undefined) return { kind: 'python', actionPlugin: location.name };
    const { message, hint } = lackOfCoreForPlugins();
    return { kind: 'missing', reason: `'${name}' is an action plugin. ${message}`, hint, isInstalled: true };
  }
  if (location.kind !== 'native')
    return location.kind === 'missing' ? location : bridgeSupport(location, new Places(search, settings));
  const module = await location.entry.load();
  // One template may stand for all the arguments, whose names are then not known yet. An omitted one is never checked.
  const names = [...args]
    .filter(([key, raw]) => !(raw instanceof TemplateText && (key === '_raw_params' || /\bomit\b/.test(raw.source))))
    .map(([key]) => key);
  const unknown = unknownArguments(module, names);
  if (unknown.length === 0) return { kind: 'native' };
  const { lackingNote, twinWithArguments } = await import('./bridge/fallback.js');
  const twin = twinWithArguments(location.entry, unknown, new Places(search, settings));
  if (twin !== undefined) return { kind: 'bridged', reason: lackingNote(name, unknown) };
  const { message, hint } = unsupportedArguments(name, module, unknown);
  return { kind: 'missing', reason: message, hint, isInstalled: true };
}

async function bridgeSupport({ name, path }: BridgedLocation, places: Places): Promise<ModuleSupport> {
  if (places.core !== undefined) return { kind: 'bridged' };
  const { lackOfCore, readModule } = await import('./bridge/module-file.js');
  if (readModule(path).convention !== 'python') return { kind: 'bridged' };
  const { message, hint } = lackOfCore(name);
  return { kind: 'missing', reason: message, hint, isInstalled: true };
}
