import type { ModuleEntry } from '../entry.js';

export const SERVICE_MODULES: readonly ModuleEntry[] = [];
