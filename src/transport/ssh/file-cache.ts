import { readFileSync, statSync, type Stats } from 'node:fs';
import { systemFault } from '../link.js';

/** Parses each file once for all hosts, and again when it changes: a play may write a key or `known_hosts`. */
export class FileCache<Parsed> {
  private readonly entries = new Map<string, { readonly version: string; readonly parsed: Parsed }>();

  constructor(private readonly parse: (text: string, path: string, stats: Stats) => Parsed) {}

  /** Gives `undefined` for a file that is missing or closed to us, which `ssh` passes over too. */
  read(path: string): Parsed | undefined {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats === undefined) return undefined;
      const version = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
      let entry = this.entries.get(path);
      if (entry?.version !== version) {
        entry = { version, parsed: this.parse(readFileSync(path, 'utf8'), path, stats) };
        this.entries.set(path, entry);
      }
      return entry.parsed;
    } catch (error) {
      if (!(error instanceof Error && 'syscall' in error && 'code' in error)) throw error;
      if (['EACCES', 'ENOENT', 'ENOTDIR', 'EISDIR'].includes(String(error.code))) return undefined;
      throw systemFault(error, `read ${path}`);
    }
  }
}
