import type { Position } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import { isRawDict, sourceText, type RawDict, type RawValue } from '../../values/raw-value.js';
import type { Scalar } from '../../values/value.js';
import { SourceDict } from '../../yaml/source-nodes.js';
import type { InventoryContext } from '../context.js';
import type { Graph } from '../graph.js';
import type { Group } from '../group.js';
import { expandHosts } from '../ranges.js';
import { at, FatalFault } from './format.js';

const SECTIONS = new Set<Scalar>(['vars', 'children', 'hosts']);

/** Reads groups that hold `vars`, `hosts` and `children`, as YAML and TOML write them. */
export class GroupTreeReader {
  constructor(
    private readonly graph: Graph,
    private readonly context: InventoryContext,
  ) {}

  readGroups(groups: RawDict, parent?: Group): void {
    forEachEntry(groups, (key, body, position) => {
      if (body !== null && !isRawDict(body)) {
        const message = `"${key}" is not a group: it must hold "hosts", "vars" or "children"`;
        if (parent && !this.graph.groups.has(String(key))) throw new UserError(message);
        this.context.warn(message, position);
      }
      if (!parent && body !== null && !isRawDict(body)) return;
      const group = this.graph.group(nameOf(key, 'group'));
      if (isRawDict(body)) this.readSections(group, body);
      parent?.addChild(group);
    });
  }

  private readSections(group: Group, body: RawDict): void {
    forEachEntry(body, (key, content) => SECTIONS.has(key) && entriesOf(content, key, group));
    forEachEntry(body, (key, content, position) => {
      if (key === 'vars') this.graph.setVariables(group, entriesOf(content, key, group));
      else if (key === 'children') this.readGroups(entriesOf(content, key, group), group);
      else if (key === 'hosts') this.readHosts(entriesOf(content, key, group), group);
      else this.context.warn(`"${key}" in the group "${group.name}" is not "hosts", "vars" or "children"`, position);
    });
  }

  private readHosts(hosts: RawDict, group: Group): void {
    forEachEntry(hosts, (key, variables) => {
      const { names, port } = expandHosts(nameOf(key, 'host'));
      const isEmpty = !variables || (Array.isArray(variables) && variables.length === 0);
      if (!isEmpty && !isRawDict(variables)) throw new UserError(`the variables of "${key}" must be a mapping`);
      for (const name of names) {
        const host = this.graph.host(name, port);
        group.addHost(host);
        if (isRawDict(variables)) this.graph.setVariables(host, variables);
      }
    });
  }
}

function forEachEntry(dict: RawDict, visit: (key: Scalar, value: RawValue, position?: Position) => unknown): void {
  for (const [key, value] of dict) {
    const position = dict instanceof SourceDict ? dict.keyPosition(key) : undefined;
    at(position, () => visit(key, value, position));
  }
}

/** A lone name stands for a mapping with that one key. */
function entriesOf(content: RawValue, section: Scalar, group: Group): RawDict {
  if (isRawDict(content)) return content;
  if (content === null) return new Map();
  const name = sourceText(content);
  if (section === 'vars' && name?.includes(':')) {
    throw new FatalFault(`"vars" of the group "${group.name}" is text, and no mapping`, {
      hint: 'put a space after the colon',
    });
  }
  if (name !== undefined) return new Map([[name, null]]);
  throw new UserError(`"${section}" of the group "${group.name}" must be a mapping`, {
    hint: Array.isArray(content) ? 'write "name:" in the place of "- name"' : undefined,
  });
}

function nameOf(key: Scalar, kind: string): string {
  if (typeof key !== 'string') throw new UserError(`the name of a ${kind} must be text`, { hint: 'put it in quotes' });
  return key;
}
