import type { ModuleEntry } from '../entry.js';

export const COMMAND_MODULES: readonly ModuleEntry[] = [];
