import type { ModuleEntry } from '../entry.js';

export const PACKAGE_MODULES: readonly ModuleEntry[] = [];
