import type { Value } from '../../values/value.js';
import type { PluginBody, PluginTable } from '../plugin-table.js';

export type FilterBody = PluginBody<Value, Value>;
export type FilterTable = PluginTable<Value, Value>;
