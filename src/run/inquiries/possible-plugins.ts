import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isFile, isFolder } from '../../disk/status.js';
import type { Run } from '../../engine/run.js';
import { PlayVariables } from '../../vars/play-variables.js';
import { VarsFiles } from '../../vars/vars-files.js';
import { attemptOr } from '../../errors/attempt.js';
import type { Play, Task } from '../../playbook/tree.js';
import type { Templater } from '../../template/contract.js';
import { missingPlugins } from '../../template/analysis/plugin-uses.js';
import { withPlainNewlines } from '../../template/syntax/parse.js';
import { pluginsIn, useOfPlugin, type Use } from '../uses.js';

// Which variables and templates a run reads shows only as it runs, so a report looks into all that it could.

export function pluginsInVariables(run: Run, play: Play, tasks: readonly Task[]): Use[] {
  const { inventory, services } = run;
  const templater = (): Templater =>
    new PlayVariables(run.variables, play, play.publicRoles).templater(undefined, play.scope);
  const layers = new Set([
    play.vars,
    ...attemptOr([], () => new VarsFiles(play, services).layers(templater, undefined)),
    ...tasks.flatMap(({ scope }) => [...scope.roleDefaults, ...scope.roleVars, ...scope.vars]),
    ...inventory.hostNames().flatMap((host) => inventory.variableLayers(host, play.folder)),
  ]);
  return pluginsIn([...layers], play.position, false);
}

export function pluginsInRoleFiles(run: Run, folder: string): Use[] {
  const variableFiles = filesUnder(join(folder, 'vars')).filter((path) => /\.(ya?ml|json)$/.test(path));
  return [
    ...variableFiles.flatMap((path) => pluginsInVariableFile(run, path)),
    ...filesUnder(join(folder, 'templates')).flatMap((path) => pluginsInTemplate(run, path)),
  ];
}

function pluginsInVariableFile({ sources }: Run, path: string): Use[] {
  return attemptOr([], () => pluginsIn(sources.loadData(path), { file: { path, text: '' }, offset: 0 }, false));
}

function pluginsInTemplate({ services }: Run, path: string): Use[] {
  return attemptOr([], () => {
    const file = { path, text: withPlainNewlines(services.readFile(path).toString()) };
    return missingPlugins(file.text, 'template').map((use) => useOfPlugin(use, { file, offset: use.offset }, false));
  });
}

function filesUnder(folder: string): string[] {
  const names = isFolder(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return names
    .map((name) => join(folder, name))
    .filter(isFile)
    .toSorted();
}
