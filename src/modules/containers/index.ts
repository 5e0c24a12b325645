import type { ModuleEntry } from '../entry.js';

export const CONTAINER_MODULES: readonly ModuleEntry[] = [];
