import type { ModuleEntry } from '../entry.js';

export const SYSTEM_MODULES: readonly ModuleEntry[] = [];
