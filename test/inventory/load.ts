import { loadSettings } from '../../src/config/settings.js';
import { describePosition } from '../../src/errors/position.js';
import { loadInventory } from '../../src/inventory/load.js';
import { DictLayer, LayeredVariables } from '../../src/vars/layers.js';
import { Keyring } from '../../src/vault/keyring.js';
import { FileLoader } from '../../src/yaml/file-loader.js';
import { sampleProject } from './sample-project.js';
import type { Sample } from './samples.js';

export const SECRET = { label: 'default', password: Buffer.from('password') };

/** Writes a sample and loads it. Warnings have paths relative to its folder. */
export function load(sample: Sample) {
  const { project, sources } = sampleProject(sample);
  const warnings: string[] = [];
  const warn = (message, position?) =>
    warnings.push(
      `${position ? `${describePosition(position)}: ` : ''}${message}`.replaceAll(`${project.folder}/`, ''),
    );
  const settings = loadSettings({ flags: {}, env: { HOME: project.folder, ...sample.env }, cwd: project.folder, warn });
  const context = { settings, files: new FileLoader({ vault: new Keyring([SECRET]), warn }), warn };
  const inventory = loadInventory(sources, context);
  const variablesOf = (host: string, folder = project.folder) =>
    new LayeredVariables([
      new DictLayer('inventory', inventory.variableLayers(host, folder), settings.hashBehaviour === 'merge'),
    ]);
  const variable = (host: string, name: string, folder?: string) => variablesOf(host, folder).get(name);
  return { inventory, project, warnings, context, variablesOf, variable };
}
