import { existsSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { asLocalFault } from './local-source.js';

/** What a folder on the controller holds. Each `name` is the path that it will have below the destination. */
export interface LocalTree {
  readonly files: { readonly name: string; readonly path: string }[];
  readonly directories: string[];
  readonly links: { readonly name: string; readonly target: string }[];
}

/** With `follow` a link counts as what it leads to, unless that is nothing, or a folder that it is inside. */
export function readLocalTree(root: string, prefix: string, follow: boolean): LocalTree {
  const tree: LocalTree = { files: [], directories: [], links: [] };
  const visit = (folder: string, below: string): void => {
    const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    for (const entry of entries) {
      const [path, name] = [join(folder, entry.name), posix.join(below, entry.name)];
      if (entry.isSymbolicLink() && !(follow && leadsOnward(path, folder))) {
        tree.links.push({ name, target: readlinkSync(path) });
      } else if (statSync(path).isDirectory()) {
        tree.directories.push(name);
        visit(path, name);
      } else tree.files.push({ name, path });
    }
  };
  try {
    visit(root, prefix);
  } catch (error) {
    throw asLocalFault(error);
  }
  return tree;
}

function leadsOnward(link: string, folder: string): boolean {
  if (!existsSync(link)) return false;
  const target = realpathSync(link);
  for (let above = folder; ; above = dirname(above)) {
    if (realpathSync(above) === target) return false;
    if (above === dirname(above)) return true;
  }
}
