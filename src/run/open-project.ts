import { withCollectionsBeside } from '../config/collections.js';
import { settingByAnsibleName } from '../config/settings.js';
import type { Project } from '../engine/run.js';
import { PlayVariables } from '../vars/play-variables.js';
import { describePosition, type Position } from '../errors/position.js';
import { loadInventory } from '../inventory/load.js';
import type { Sources } from '../playbook/loading.js';
import { EMPTY_SCOPE, mayBeHidden } from '../playbook/scope.js';
import type { TemplateServices } from '../template/contract.js';
import { readExtraVars } from '../vars/extra-vars.js';
import { RunVariables } from '../vars/run-variables.js';
import { openKeyring } from '../vault/keyring.js';
import { FileLoader } from '../yaml/file-loader.js';
import type { RunRequest } from './request.js';

/** Opens the vault, and reads the inventory and the extra variables. */
export async function openProject(request: RunRequest): Promise<Project> {
  const { vault = {}, prompt } = request;
  const settings = withCollectionsBeside(request.playbooks, request.settings);
  const warn = warningOnce(request);
  const keyring = await openKeyring({
    vaultIds: vault.ids,
    passwordFiles: vault.passwordFiles,
    askPassword: vault.ask,
    settings,
    prompt: prompt && ((question) => prompt(question, { echo: false, orStdin: true })),
    warn,
  });
  const files = new FileLoader({ vault: keyring, warn, duplicateKeys: settings.duplicateDictKey });
  const extra = readExtraVars(request.extraVars ?? [], files);
  const inventory = loadInventory(settings.inventory, { settings, files, warn });
  const services: TemplateServices = {
    cwd: settings.cwd,
    env: settings.env,
    readFile: (path) => files.readFile(path),
    loadData: (path) => files.loadData(path),
    matchHosts: (pattern) => inventory.match(pattern),
    setting: (name) => settingByAnsibleName(settings, name),
    warn,
  };
  const { check = false, diff = false, limit } = request;
  const variables = new RunVariables({ settings, inventory, check, diff, limit }, extra, services);
  const sources: Sources = {
    settings,
    roleFolders: new Set(),
    roleAliases: request.roleAliases,
    loadData: (path, scope = EMPTY_SCOPE) => files.loadData(path, mayBeHidden(scope, settings)),
    render: (raw, play, roles, scope) =>
      raw === null || typeof raw !== 'object'
        ? raw
        : new PlayVariables(variables, play, roles).templater(undefined, scope).resolve(raw),
    warn,
  };
  return { settings, inventory, variables, services, sources };
}

function warningOnce({ onEvent }: RunRequest): (message: string, position?: Position) => void {
  const said = new Set<string>();
  return (message, position) => {
    const key = `${position ? describePosition(position) : ''} ${message}`;
    if (!said.has(key)) onEvent({ kind: 'warning', message, position });
    said.add(key);
  };
}
