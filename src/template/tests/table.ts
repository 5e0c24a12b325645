import type { Value } from '../../values/value.js';
import type { PluginBody, PluginTable } from '../plugin-table.js';

export type TestBody = PluginBody<Value, boolean>;
export type TestTable = PluginTable<Value, boolean>;
