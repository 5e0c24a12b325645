import { LIMITS } from '../../errors/limits.js';
import type { Position, SourceFile } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import type { RawValue } from '../../values/raw-value.js';
import { notUtf8 } from '../../yaml/file-loader.js';
import { SourceDict } from '../../yaml/source-nodes.js';
import type { Graph } from '../graph.js';
import type { Group } from '../group.js';
import { expandHosts } from '../ranges.js';
import { at, type Format } from './format.js';
import { shellWords } from './ini-words.js';
import { iniValue } from './ini-value.js';

const HEADER = /^\[([^:\]\s]+)(?::(\w+))?\]\s*(?:#.*)?$/;
const CHILD = /^([^:\]\s]+)(?:\s+#.*)?$/;

export const ini: Format = {
  readsFiles: true,
  accepts: (path) => !path.endsWith('.toml'),
  read(path, graph, { files, warn }) {
    const file = files.readSource(path);
    if (file.text.startsWith('\uFEFF')) {
      const message = 'as in Ansible, the byte order mark counts as text of this line: save the file without one';
      warn(message, { file, offset: 0 });
    }
    readIni(file, graph, file.isUtf8);
  },
};

export function readIni(file: SourceFile, graph: Graph, isUtf8 = true): void {
  const reader = new IniReader(graph);
  for (const { 0: whole, index } of file.text.matchAll(/[^ \t\r\n].*/g)) {
    const line = whole.trimEnd();
    if (line === '' || /^[#;]/.test(line)) continue;
    if (!isUtf8 && line.includes('\uFFFD')) throw notUtf8(file, index + line.indexOf('\uFFFD'));
    const position = { file, offset: index, length: line.length };
    at(position, () => reader.readLine(line, position));
  }
  reader.finish();
}

/** A group that `:vars` or `:children` has named, and that has no section of its own yet. */
interface Undeclared {
  readonly position: Position;
  readonly parents: Group[];
}

class IniReader {
  private group: Group;
  private kind = 'hosts';
  private readonly undeclared = new Map<string, Undeclared>();

  constructor(private readonly graph: Graph) {
    this.group = graph.ungrouped;
  }

  readLine(line: string, position: Position): void {
    if (line.length > LIMITS.iniLine) throw new UserError(`a line may have at most ${LIMITS.iniLine} characters`);
    const [, name, kind = 'hosts'] = HEADER.exec(line) ?? [];
    if (name !== undefined) this.startSection(this.graph.groupName(name), kind, position);
    else if (line.startsWith('[') && line.endsWith(']'))
      throw new UserError('a section cannot have spaces in its name');
    else if (this.kind === 'hosts') this.readHosts(line, position);
    else if (this.kind === 'vars')
      this.graph.setVariables(this.group, writtenAt(position, [assignment(line, position, true)]));
    else this.readChild(line, position);
  }

  finish(): void {
    for (const [name, { position }] of this.undeclared) {
      throw new UserError(`no section declares the group "${name}"`, { position, hint: `add the line [${name}]` });
    }
  }

  private startSection(name: string, kind: string, position: Position): void {
    if (!['hosts', 'vars', 'children'].includes(kind)) {
      throw new UserError(`a section can end in ":vars" or ":children", not ":${kind}"`);
    }
    if (kind === 'vars' && !this.graph.groups.has(name)) this.expect(name, position);
    this.group = this.graph.group(name);
    this.kind = kind;
    if (kind === 'vars') return;
    for (const parent of this.undeclared.get(name)?.parents ?? []) parent.addChild(this.group);
    this.undeclared.delete(name);
  }

  private readChild(line: string, position: Position): void {
    const written = CHILD.exec(line)?.[1];
    if (written === undefined) throw new UserError('expected the name of a group');
    const name = this.graph.groupName(written);
    const child = this.graph.groups.get(name);
    if (child) this.group.addChild(child);
    else this.expect(name, position).parents.push(this.group);
  }

  private readHosts(line: string, position: Position): void {
    const [entry = '', ...words] = shellWords(line);
    const { names, port } = expandHosts(entry);
    if (entry === '---' || (entry.trim().endsWith(':') && port === undefined)) {
      throw new UserError('this is not the name of a host', {
        hint: 'a YAML inventory needs a name that ends in .yml',
      });
    }
    const variables = writtenAt(
      position,
      words.map((word) => assignment(word, position, false)),
    );
    for (const name of names) {
      const host = this.graph.host(name, port);
      this.group.addHost(host);
      this.graph.setVariables(host, variables);
    }
  }

  private expect(name: string, position: Position): Undeclared {
    const entry = this.undeclared.get(name) ?? { position, parents: [] };
    this.undeclared.set(name, entry);
    return entry;
  }
}

function writtenAt(line: Position, entries: readonly [string, RawValue][]): SourceDict {
  const variables = new SourceDict(line);
  for (const [name, value] of entries) variables.set(name, value);
  return variables;
}

function assignment(text: string, position: Position, trim: boolean): [string, RawValue] {
  const equals = text.indexOf('=');
  if (equals < 0)
    throw new UserError('expected a variable as name=value', {
      hint: trim ? undefined : 'put a value with spaces in quotes',
    });
  const [name, value] = [text.slice(0, equals), text.slice(equals + 1)];
  return trim ? [name.trim(), iniValue(value.trim(), position)] : [name, iniValue(value, position)];
}
