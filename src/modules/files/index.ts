import type { ModuleEntry } from '../entry.js';

export const FILE_MODULES: readonly ModuleEntry[] = [];
