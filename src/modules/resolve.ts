import type { Settings } from '../config/settings.js';
import { didYouMean } from '../errors/suggest.js';
import type { ModuleEntry } from './entry.js';
import type { ModuleSearch } from './module.js';
import { nativeModule, nativeModuleNames } from './registry.js';

export type ModuleLocation =
  | { readonly kind: 'native'; readonly entry: ModuleEntry }
  | { readonly kind: 'bridged'; readonly name: string; readonly path: string }
  | { readonly kind: 'missing'; readonly reason: string; readonly hint?: string | undefined };

/** Where the module that a task names comes from. */
export function locateModule(name: string, _search: ModuleSearch, _settings: Settings): ModuleLocation {
  const entry = nativeModule(name);
  if (entry !== undefined) return { kind: 'native', entry };
  return {
    kind: 'missing',
    reason: `couldn't resolve module/action '${name}'`,
    hint: didYouMean(name, nativeModuleNames()),
  };
}
