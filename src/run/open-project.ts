import { withCollectionsBeside } from '../config/collections.js';
import type { Settings } from '../config/settings.js';
import { evaluate } from '../effects/evaluation.js';
import type { Project } from '../engine/run.js';
import { describePosition, type Position } from '../errors/position.js';
import type { InventoryContext } from '../inventory/context.js';
import { loadInventory } from '../inventory/load.js';
import type { Sources } from '../playbook/loading.js';
import { EMPTY_SCOPE, mayBeHidden } from '../playbook/scope.js';
import { Plugins } from '../plugins/plugins.js';
import { readExtraVars } from '../vars/extra-vars.js';
import { PlayVariables } from '../vars/play-variables.js';
import { RunVariables } from '../vars/run-variables.js';
import { openKeyring, type Keyring } from '../vault/keyring.js';
import { FileLoader } from '../yaml/file-loader.js';
import type { RunRequest } from './request.js';
import { runServices } from './run-services.js';

export interface OpenProject extends Project {
  /** Whoever opened the project closes these, since they may have started Python. */
  readonly plugins: Plugins;
}

type Warn = (message: string, position?: Position) => void;

/** Opens the vault, and reads the inventory and the extra variables. */
export async function openProject(request: RunRequest): Promise<OpenProject> {
  const settings = withCollectionsBeside(request.playbooks, request.settings);
  const warn = warningOnce(request);
  const keyring = await openVault(request, settings, warn);
  const { vaultTexts } = request;
  const files = new FileLoader({ vault: keyring, warn, duplicateKeys: settings.duplicateDictKey, vaultTexts });
  const plugins = new Plugins(request, { settings, keyring, vaultTexts: files.vaultTexts, warn });
  try {
    return await readProject(request, { settings, files, warn, plugins: plugins.inventory }, plugins);
  } catch (error) {
    await plugins.close();
    throw error;
  }
}

async function readProject(request: RunRequest, context: InventoryContext, plugins: Plugins): Promise<OpenProject> {
  const { settings, files, warn } = context;
  const extra = readExtraVars(request.extraVars ?? [], files);
  const inventory = await evaluate(() => loadInventory(settings.inventory, context), request.stop);
  const services = runServices(settings, files, {
    warn,
    matchHosts: (pattern) => inventory.match(pattern),
    pythonPlugins: plugins.templates,
    onBranch: request.onBranch,
  });
  const { check = false, diff = false, limit } = request;
  const variables = new RunVariables({ settings, inventory, check, diff, limit }, extra, services, plugins.factCache);
  const sources: Sources = {
    settings,
    roleFolders: plugins.search.roleFolders,
    roleAliases: request.roleAliases,
    loadData: (path, scope = EMPTY_SCOPE) => files.loadData(path, mayBeHidden(scope, settings)),
    render(raw, play, roles, scope) {
      if (raw === null || typeof raw !== 'object') return raw;
      plugins.search.playbookFolders.add(play.folder);
      return new PlayVariables(variables, play, roles).templater(undefined, scope).resolve(raw);
    },
    warn,
  };
  return { settings, inventory, variables, services, sources, plugins, actionPlugins: plugins };
}

function openVault({ vault = {}, prompt }: RunRequest, settings: Settings, warn: Warn): Promise<Keyring> {
  return openKeyring({
    vaultIds: vault.ids,
    passwordFiles: vault.passwordFiles,
    askPassword: vault.ask,
    settings,
    prompt: prompt && ((question) => prompt(question, { echo: false, orStdin: true })),
    warn,
  });
}

function warningOnce({ onEvent }: RunRequest): Warn {
  const said = new Set<string>();
  return (message, position) => {
    const key = `${position ? describePosition(position) : ''} ${message}`;
    if (!said.has(key)) onEvent({ kind: 'warning', message, position });
    said.add(key);
  };
}
