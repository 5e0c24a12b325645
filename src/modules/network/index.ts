import type { ModuleEntry } from '../entry.js';

export const NETWORK_MODULES: readonly ModuleEntry[] = [];
