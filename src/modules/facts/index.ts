import type { ModuleEntry } from '../entry.js';

export const FACT_MODULES: readonly ModuleEntry[] = [];
