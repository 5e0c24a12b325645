import type { Value } from '../../values/value.js';
import type { PluginBody, PluginTable } from '../plugin-table.js';

export type LookupBody = PluginBody<readonly Value[], Value[]>;
export type LookupTable = PluginTable<readonly Value[], Value[]>;
