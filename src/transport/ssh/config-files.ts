import { existsSync, readdirSync, type Stats } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { FileCache } from './file-cache.js';
import { beyondUs, parseOption, wordsOf, type Option } from './options.js';
import { matchesPattern, matchesPatterns } from './patterns.js';
import { NeedsSystemSsh } from './request.js';

/** Where `ssh` looks for its files. */
export interface SshFolders {
  /** From the user database: `ssh` takes no notice of `$HOME`. */
  readonly home: string;
  readonly system: string;
  readonly cwd: string;
}

const DEEPEST_INCLUDE = 16;

/** The user's and the system's `ssh_config`, with what they include. */
export class ConfigFiles {
  private readonly files = new FileCache(parseFile);

  constructor(private readonly folders: SshFolders) {}

  /** The options that apply to a host, in the order in which `ssh` meets them. */
  optionsFor(host: string, configFile: string | undefined): Option[] {
    const { home, system, cwd } = this.folders;
    const personal = join(home, '.ssh');
    if (configFile === 'none') return [];
    if (configFile === undefined) {
      return [personal, system].flatMap((folder) =>
        this.walk(join(folder, folder === system ? 'ssh_config' : 'config'), { host, folder, depth: 0 }),
      );
    }
    const path = resolve(cwd, configFile);
    if (this.files.read(path) === undefined) throw new NeedsSystemSsh(`${configFile} cannot be read`);
    return this.walk(path, { host, folder: personal, depth: 0 });
  }

  private walk(path: string, place: { host: string; folder: string; depth: number }): Option[] {
    const found: Option[] = [];
    let applies = true;
    for (const option of this.files.read(path) ?? []) {
      if (option.key === 'match') throw beyondUs(option);
      if (option.key === 'host') applies = matchesPatterns(place.host, wordsOf(option));
      else if (!applies) continue;
      else if (option.key !== 'include') found.push(option);
      else if (place.depth === DEEPEST_INCLUDE) throw beyondUs(option);
      else {
        const deeper = { ...place, depth: place.depth + 1 };
        found.push(...this.includedBy(option, place.folder).flatMap((file) => this.walk(file, deeper)));
      }
    }
    return found;
  }

  private includedBy(option: Option, base: string): string[] {
    return wordsOf(option).flatMap((word) => {
      const path = resolve(base, word.replace(/^~\//, `${this.folders.home}/`));
      const [folder, pattern] = [dirname(path), basename(path)];
      if (/[[{%$]|^~[^/]/.test(word) || /[*?]/.test(folder)) throw beyondUs(option);
      if (!/[*?]/.test(pattern)) return [path];
      const visible = (name: string): boolean => !name.startsWith('.') || pattern.startsWith('.');
      return namesIn(folder, option)
        .filter((name) => visible(name) && matchesPattern(name, pattern))
        .map((name) => join(folder, name));
    });
  }
}

function namesIn(folder: string, include: Option): string[] {
  try {
    return existsSync(folder) ? readdirSync(folder).sort() : [];
  } catch {
    throw beyondUs(include);
  }
}

function parseFile(text: string, path: string, stats: Stats): Option[] {
  const ours = stats.uid === 0 || stats.uid === process.getuid?.();
  if (stats.isFile() && (!ours || stats.mode & 0o022)) throw new NeedsSystemSsh(`others may write to ${path}`);
  return text
    .split('\n')
    .filter((line) => !/^\s*(#|$)/.test(line))
    .map((line) => parseOption(line, path));
}
