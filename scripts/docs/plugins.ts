import { PLUGINS, type PluginKind } from '../../src/template/runtime/plugins.js';
import { codeList, table } from './markdown.js';

/** The names of one kind of plugin, by collection. */
export function pluginTable(kind: PluginKind): string {
  const byCollection = new Map<string, string[]>([['ansible.builtin', []]]);
  for (const name of PLUGINS[kind].names().sort()) {
    const [, collection = 'ansible.builtin', short = name] = /^(.+)\.(.+)$/.exec(name) ?? [];
    byCollection.set(collection, [...(byCollection.get(collection) ?? []), short]);
  }
  return table(
    ['Collection', 'Names'],
    Array.from(byCollection, ([collection, names]) => [codeList([collection]), codeList(names)]),
  );
}
