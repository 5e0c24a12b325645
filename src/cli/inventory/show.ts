import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Settings } from '../../config/settings.js';
import { onFile } from '../../disk/file-error.js';
import { evaluate } from '../../effects/evaluation.js';
import type { Project } from '../../engine/run.js';
import { didYouMean } from '../../errors/suggest.js';
import type { Group } from '../../inventory/group.js';
import type { Inventory } from '../../inventory/inventory.js';
import { limitedHosts } from '../../inventory/limit.js';
import { printable } from '../../report/printable.js';
import { OptionsError, print } from '../main.js';
import { withProject } from '../project.js';
import type { InventoryCommandLine } from './flags.js';
import { asJson, asToml, asYaml } from './formats.js';
import { graphText } from './graph.js';
import { scriptListing, tomlListing, yamlListing } from './listings.js';
import { InventoryView } from './view.js';

const FORMATS = {
  json: { listing: scriptListing, write: asJson },
  yaml: { listing: yamlListing, write: asYaml },
  toml: { listing: tomlListing, write: asToml },
};
/** The variables of an encrypted file are written in the clear. */
const OWNER_ONLY = 0o600;

export function showInventory(line: InventoryCommandLine, settings: Settings): Promise<number> {
  return withProject(line.withFlagsOf(), { ...settings, localhostWarning: false }, async (project) => {
    // A vars plugin makes the reading of variables wait.
    const text = await evaluate(() => inventoryText(line, project));
    const output = line.last('output');
    if (output === undefined) return print(printable(text.endsWith('\n') ? text : `${text}\n`));
    const path = resolve(settings.cwd, output);
    onFile('write', path, () => writeFileSync(path, text, { mode: OWNER_ONLY }));
    return 0;
  });
}

/** As in Ansible, only `--list` heeds `--limit`, and only `--graph` a group. */
function inventoryText(line: InventoryCommandLine, project: Project): string {
  const { inventory, settings } = project;
  const limit = line.has('list') ? line.last('limit') : undefined;
  const exports = line.has('export') || settings.inventoryExport;
  const view = new InventoryView(project, exports, limit ? allowedBy(limit, inventory) : undefined);
  if (line.has('graph')) return graphText(groupOf(inventory, line.operands[0] ?? 'all'), view, line.has('vars'));
  const { listing, write } = FORMATS[line.has('yaml') ? 'yaml' : line.has('toml') ? 'toml' : 'json'];
  const host = line.last('host');
  return write(
    host === undefined ? listing(groupOf(inventory, 'all'), view) : view.hostVariables(hostOf(inventory, host)),
  );
}

/** For a run it is an error that a limit leaves no host. Here it gives a listing with none. */
function allowedBy(limit: string, inventory: Inventory): Pick<ReadonlySet<string>, 'has'> {
  return limit.includes('@') ? limitedHosts(inventory, limit) : new Set(inventory.match(limit));
}

function groupOf(inventory: Inventory, name: string): Group {
  const group = inventory.group(name);
  if (group) return group;
  throw new OptionsError(`the inventory has no group "${name}"`, { hint: didYouMean(name, inventory.groups().keys()) });
}

function hostOf(inventory: Inventory, pattern: string): string {
  const [host, ...others] = inventory.match(pattern);
  if (host === undefined) {
    throw new OptionsError(`the inventory has no host "${pattern}"`, {
      hint: didYouMean(pattern, inventory.hostNames()),
    });
  }
  if (others.length > 0) throw new OptionsError(`--host takes one host, and "${pattern}" matches ${others.length + 1}`);
  return host;
}
