import { ACCOUNT_MODULES } from './accounts/index.js';
import { COMMAND_MODULES } from './commands/index.js';
import { CONTAINER_MODULES } from './containers/index.js';
import { CONTROL_MODULES } from './control/index.js';
import type { ModuleEntry } from './entry.js';
import { FACT_MODULES } from './facts/index.js';
import { FILE_MODULES } from './files/index.js';
import { NETWORK_MODULES } from './network/index.js';
import { PACKAGE_MODULES } from './packages/index.js';
import { SERVICE_MODULES } from './services/index.js';
import { SYSTEM_MODULES } from './system/index.js';

export const NATIVE_MODULES: readonly ModuleEntry[] = [
  ...ACCOUNT_MODULES,
  ...COMMAND_MODULES,
  ...CONTAINER_MODULES,
  ...CONTROL_MODULES,
  ...FACT_MODULES,
  ...FILE_MODULES,
  ...NETWORK_MODULES,
  ...PACKAGE_MODULES,
  ...SERVICE_MODULES,
  ...SYSTEM_MODULES,
];

const ENTRY_BY_NAME: ReadonlyMap<string, ModuleEntry> = new Map(
  NATIVE_MODULES.flatMap((entry) =>
    [entry.name, ...(entry.aliases ?? [])].flatMap(spellings).map((name) => [name, entry] as const),
  ),
);

export function nativeModule(name: string): ModuleEntry | undefined {
  return ENTRY_BY_NAME.get(name);
}

export function nativeModuleNames(): Iterable<string> {
  return ENTRY_BY_NAME.keys();
}

/** Ansible routes the short name of a module that moved to a collection, also under its own two prefixes. */
function spellings(qualified: string): string[] {
  const short = qualified.slice(qualified.lastIndexOf('.') + 1);
  return [qualified, short, `ansible.builtin.${short}`, `ansible.legacy.${short}`];
}
