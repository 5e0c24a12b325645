import type { Group } from '../../inventory/group.js';
import { oneLine } from '../../report/printable.js';
import type { RawDict } from '../../values/raw-value.js';
import { toText } from '../../values/print.js';
import { asText } from './formats.js';
import type { InventoryView } from './view.js';

/** `--graph`: a group's children, then its hosts, then its variables. */
export function graphText(top: Group, view: InventoryView, showsVariables: boolean): string {
  const lines: string[] = [];
  const add = (text: string, depth: number): number =>
    lines.push(`${'  |'.repeat(depth)}${depth > 0 ? '--' : ''}${text}`);
  const addVariables = (variables: RawDict, depth: number): void => {
    const named = Array.from(variables, ([name, value]) => [toText(name), value] as const);
    for (const [name, value] of named.sort(([one], [other]) => (one < other ? -1 : 1))) {
      add(`{${oneLine(name)} = ${asText(value)}}`, depth);
    }
  };
  const addGroup = (group: Group, depth: number): void => {
    add(`@${oneLine(group.name)}:`, depth);
    for (const child of group.children) addGroup(child, depth + 1);
    for (const { name } of view.hostsOf(group)) {
      add(oneLine(name), depth + 1);
      if (showsVariables) addVariables(view.hostVariables(name), depth + 2);
    }
    if (showsVariables) addVariables(view.groupVariables(group), depth + 1);
  };
  addGroup(top, 0);
  return lines.join('\n');
}
