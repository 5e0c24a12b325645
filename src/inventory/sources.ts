import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isFolder } from '../disk/status.js';
import { displayPath } from '../errors/position.js';
import { UserError } from '../errors/user-error.js';
import { compilePattern } from '../values/regex.js';
import type { InventoryContext } from './context.js';
import { FatalFault, NotThisFormat, type Format } from './formats/format.js';
import { enabledFormats } from './formats/index.js';
import { PluginFault } from './formats/plugin.js';
import { Graph } from './graph.js';
import { sortedEntries } from './vars-folders.js';

const DEFAULT_SOURCE = '/etc/ansible/hosts';
const NEVER_A_SOURCE = /^(\.|(host_vars|group_vars|vars_plugins)$)/;

export function readSources(sources: readonly string[], context: InventoryContext): Graph {
  const reader = new SourceReader(context);
  const outcomes = sources.filter((source) => source !== '').map((source) => reader.read(source));
  if (outcomes.includes(true)) reader.graph.settle();
  else if (context.settings.unparsedIsFailed) throw new UserError('No inventory was parsed');
  else if (context.settings.inventoryUnparsedWarning) {
    context.warn('No inventory was parsed, only implicit localhost is available');
  }
  reader.graph.source = undefined;
  context.plugins?.finish(reader.graph, sourceFolders(sources, context.settings.cwd));
  return reader.graph;
}

/** Where vars plugins look for the variables of these sources. */
export function sourceFolders(sources: readonly string[], cwd: string): string[] {
  return sources
    .filter((source) => !source.includes(',') || existsSync(resolve(cwd, source)))
    .map((source) => resolve(cwd, isFolder(resolve(cwd, source)) ? source : dirname(source)));
}

class SourceReader {
  readonly graph: Graph;
  private readonly formats: readonly Format[];
  private readonly parsed: string[] = [];

  constructor(private readonly context: InventoryContext) {
    this.graph = new Graph(context);
    this.formats = enabledFormats(context, this.parsed);
  }

  /** Says whether the source could be read. As in Ansible, what came before a fault is kept. */
  read(source: string): boolean {
    const path = resolve(this.context.settings.cwd, source);
    const isFile = existsSync(path);
    const name = isFile || !source.includes(',') ? path : source;
    if (!isFile && name === DEFAULT_SOURCE) return false;
    const fault = isFolder(name) ? this.readFolder(name) : this.readSingle(name, isFile);
    if (fault === undefined) {
      this.parsed.push(name);
      return true;
    }
    const message = `Unable to parse ${displayPath(name)} as an inventory source: ${fault.message}`;
    if (this.context.settings.anyUnparsedIsFailed || fault instanceof FatalFault) throw new UserError(message, fault);
    this.context.plugins?.noteUnread(name, new UserError(message, fault));
    this.context.warn(fault.hint ? `${message} (${fault.hint})` : message, fault.position);
    return false;
  }

  private readFolder(folder: string): UserError | undefined {
    const { inventoryIgnoreExtensions: endings, inventoryIgnorePatterns: patterns } = this.context.settings;
    const outcomes = sortedEntries(folder)
      .filter((name) => !NEVER_A_SOURCE.test(name) && !endings.some((ending) => name.endsWith(ending)))
      .filter((name) => !patterns.some((pattern) => compilePattern(pattern).search(name)))
      .map((name) => this.read(join(folder, name)));
    return outcomes.includes(true) ? undefined : new UserError('the folder holds no inventory that could be read');
  }

  /** Of the faults of all the formats that were tried, gives that of the first to recognise the source. */
  private readSingle(name: string, isFile: boolean): UserError | undefined {
    // Ansible gives the hosts of a comma list this text, and not null, for their `inventory_dir`.
    this.graph.source = { name, folder: isFile ? dirname(name) : 'None' };
    const faults: UserError[] = [];
    for (const format of this.formats) {
      try {
        if (format.readsFiles !== isFile || !format.accepts(name, this.context)) continue;
        format.read(name, this.graph, this.context);
        return undefined;
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        faults.push(error);
        // A file that names its plugin is nothing else, though as INI its first line would be a host.
        if (format.isCertain || (error instanceof PluginFault && error.position)) break;
      }
    }
    const fallback = new UserError(isFile ? 'no enabled inventory plugin takes it' : 'there is no such file');
    const telling = faults.filter((fault) => !(fault instanceof NotThisFormat));
    return telling.find((fault) => fault instanceof FatalFault) ?? telling[0] ?? faults.at(-1) ?? fallback;
  }
}
