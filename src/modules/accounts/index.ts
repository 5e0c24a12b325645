import type { ModuleEntry } from '../entry.js';

export const ACCOUNT_MODULES: readonly ModuleEntry[] = [];
