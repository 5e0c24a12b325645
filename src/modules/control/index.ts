import type { ModuleEntry } from '../entry.js';

export const CONTROL_MODULES: readonly ModuleEntry[] = [];
