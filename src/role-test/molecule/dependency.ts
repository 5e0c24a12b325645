import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { yamlFile, type Role } from '../role.js';
import type { Dependency } from '../scenario/scenario.js';
import type { Section } from '../section.js';

export function readDependency(config: Section, role: Role, folder: string): Dependency {
  const dependency = config.section('dependency');
  dependency.ignoreOthers(['name', 'enabled', 'options', 'env', 'command']);
  const [name = 'galaxy', environment] = [dependency.text('name'), dependency.textsByName('env')];
  if (dependency.flag('enabled') === false) return { kind: 'galaxy', files: [], flags: [], environment };
  if (name === 'shell')
    return { kind: 'shell', command: dependency.requiredText('command', 'dependency'), environment };
  if (name !== 'galaxy') {
    throw dependency.fault('name', `the dependency manager "${name}" is not supported`, 'use galaxy or shell');
  }
  const options = dependency.section('options');
  // Molecule looks from the directory that it is run in, and its own template means the scenario's.
  const fileOf = (key: string, usual: string): string | undefined =>
    (options.has(key) ? [role.folder, folder] : [folder])
      .map((base) => resolve(base, options.text(key) ?? usual))
      .find((path) => existsSync(path));
  const files = [
    fileOf('role-file', 'requirements.yml'),
    fileOf('requirements-file', 'collections.yml'),
    config.flag('prerun') === false ? undefined : yamlFile(role.folder, 'requirements'),
  ];
  const flags = options.asFlags(['role-file', 'requirements-file']);
  const existing = files.filter((path) => path !== undefined);
  return { kind: 'galaxy', files: [...new Set(existing)], flags, environment };
}
