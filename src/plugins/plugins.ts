import { dirname, resolve } from 'node:path';
import { followedVersion } from '../config/followed-version.js';
import type { Settings } from '../config/settings.js';
import type { RunEvent } from '../engine/events.js';
import type { Project } from '../engine/run.js';
import { attemptOr } from '../errors/attempt.js';
import { LoadError, UserError } from '../errors/user-error.js';
import type { Inventory } from '../inventory/inventory.js';
import { limitedHosts } from '../inventory/limit.js';
import type { ActionPlugins, Module } from '../modules/module.js';
import type { PythonPluginKind } from '../modules/python-plugins.js';
import type { Play } from '../playbook/tree.js';
import type { Printer } from '../report/reporter.js';
import { SecretMask } from '../report/secrets/mask.js';
import { maskingListener } from '../report/secrets/masked-events.js';
import { rulesOf } from '../template/rules/index.js';
import { PlayVariables } from '../vars/play-variables.js';
import type { Keyring } from '../vault/keyring.js';
import type { VaultTexts } from '../vault/vault-texts.js';
import type { Callbacks } from './callbacks/callbacks.js';
import { namesOf, wantedCallbacks } from './callbacks/wanted.js';
import { commandLineOf, type RunFlags } from './command-line.js';
import { CachedFacts } from './fact-cache/fact-cache.js';
import { JsonFiles } from './fact-cache/json-files.js';
import { PythonCache } from './fact-cache/python-cache.js';
import { loadingFault } from './loading.js';
import { PythonInventory } from './inventory/inventory-plugins.js';
import { Python } from './process/python.js';
import { PluginSearch } from './search.js';
import { TemplatePlugins } from './template-plugins.js';

interface Listener {
  readonly onEvent: (event: RunEvent) => void;
  readonly drained?: () => Promise<void> | undefined;
}

export interface PluginRequest extends RunFlags, Listener {
  readonly printer?: Printer | undefined;
  readonly lendStdout?: (() => Printer) | undefined;
  readonly stop?: AbortSignal | undefined;
  readonly abort?: AbortSignal | undefined;
}

export interface PluginHost {
  readonly settings: Settings;
  readonly keyring: Keyring;
  readonly vaultTexts: VaultTexts;
  warn(message: string): void;
}

/** A run's plugins, of all kinds. It must be closed. */
export class Plugins implements ActionPlugins {
  readonly search: PluginSearch;
  private readonly python: Python;
  readonly templates: TemplatePlugins;
  readonly inventory: PythonInventory;
  readonly factCache: CachedFacts | undefined;
  private readonly faults = new Map<string, UserError | undefined>();
  private callbacks: Callbacks | undefined;

  constructor(
    private readonly request: PluginRequest,
    private readonly host: PluginHost,
  ) {
    const { settings, warn, vaultTexts } = host;
    const search = (this.search = new PluginSearch(settings));
    for (const path of request.playbooks) search.playbookFolders.add(dirname(resolve(settings.cwd, path)));
    const say = (text: string, verbosity: number): void => request.onEvent({ kind: 'message', text, verbosity });
    this.python = new Python({ settings, search, warn, say, setup: () => this.setup() });
    this.templates = new TemplatePlugins(this.python, search);
    const onSecret = (text: string): void => vaultTexts.addValue(text);
    const { flushCache = false } = request;
    this.inventory = new PythonInventory(this.python, search, { settings, flushCache, onSecret });
    this.factCache = this.openFactCache();
  }

  /** The same request, whose events reach callbacks too. */
  following<Request extends Listener>(request: Request): Request {
    const { settings, vaultTexts } = this.host;
    const report = (event: RunEvent): void => this.callbacks?.report(event);
    const masked = settings.showSecrets ? report : maskingListener(new SecretMask(vaultTexts), report);
    return {
      ...request,
      onEvent: (event) => {
        request.onEvent(event);
        if (this.callbacks) masked(event);
      },
      drained: () => this.callbacks?.drained()?.then(() => request.drained?.()) ?? request.drained?.(),
    };
  }

  /** Once the playbooks are loaded, and before any host is touched. */
  async prepare(project: Project, plays: readonly Play[], { runsTasks }: { runsTasks: boolean }): Promise<void> {
    for (const { folder } of plays) this.search.playbookFolders.add(folder);
    if (!runsTasks) return;
    const { inventory } = project;
    await this.inventory.readAhead(() => hostsByFolder(inventory, plays, this.request.limit), this.request.stop);
    await this.prepareFactCache(inventory.hostNames());
    if (this.request.flushCache)
      for (const host of [...inventory.hostNames(), 'localhost']) this.factCache?.clear(host);
    await this.startCallbacks(project, plays);
  }

  async moduleFor(name: string): Promise<Module> {
    return (await import('./actions/action-module.js')).actionModule(this.python, name);
  }

  /** The Python plugins that the settings call for, but for those of the inventory, which are loaded by now. */
  configured(): [kind: PythonPluginKind, name: string][] {
    const { settings } = this.host;
    const named = (kind: PythonPluginKind, names: readonly string[]): [PythonPluginKind, string][] =>
      names.map((name) => [kind, name]);
    return [
      ...named('callback', namesOf(wantedCallbacks(settings, this.search))),
      ...named('cache', this.factCache?.store instanceof PythonCache ? [settings.factCaching] : []),
      ...named(
        'vars',
        this.search.ownFiles('vars').map(({ name }) => name),
      ),
    ];
  }

  /** Loads a plugin without calling it, and tells why that failed. */
  async faultOf(kind: PythonPluginKind, name: string): Promise<UserError | undefined> {
    const key = `${kind} ${name}`;
    if (!this.faults.has(key))
      this.faults.set(key, await loadingFault(this.python, this.search, kind, name, this.request.stop));
    return this.faults.get(key);
  }

  private async prepareFactCache(hosts: readonly string[]): Promise<void> {
    try {
      await this.factCache?.store.prepare(hosts, this.request.stop);
    } catch (error) {
      if (!(error instanceof UserError) || this.request.stop?.aborted) throw error;
      throw new LoadError(`the fact cache "${this.host.settings.factCaching}" cannot be used: ${error.message}`, error);
    }
  }

  async close(): Promise<void> {
    try {
      await Promise.all([this.callbacks?.close(), this.factCache?.written()]);
    } finally {
      await this.python.close();
    }
  }

  private openFactCache(): CachedFacts | undefined {
    const { settings, warn } = this.host;
    const name = settings.factCaching.replace(/^ansible\.(builtin|legacy)\./, '');
    if (name === 'memory' || name === '') return undefined;
    if (name !== 'jsonfile') return new CachedFacts(new PythonCache(name, this.python, this.search), warn);
    const folder = settings.factCachingConnection;
    if (folder !== undefined) return new CachedFacts(new JsonFiles(folder, settings, warn), warn);
    throw new LoadError('the fact cache "jsonfile" needs a directory', { hint: 'set fact_caching_connection' });
  }

  private async startCallbacks(project: Project, plays: readonly Play[]): Promise<void> {
    const { settings, warn } = this.host;
    const { onEvent, lendStdout, abort } = this.request;
    const wanted = wantedCallbacks(settings, this.search);
    if (namesOf(wanted).length === 0) return;
    const say = (text: string): void => onEvent({ kind: 'message', text: text.replace(/\n$/, ''), verbosity: 0 });
    const { Callbacks } = await import('./callbacks/callbacks.js');
    this.callbacks = new Callbacks(this.python, this.search, {
      plays,
      inventory: project.inventory,
      extraVariables: project.variables.extra,
      printer: this.request.printer ?? { out: say, err: say },
      abort,
      graph: () => this.inventory.graph,
      variablesOf: (play, host) =>
        new PlayVariables(project.variables, play, play.publicRoles).visible(host, play.scope),
      takeStdout: () => lendStdout?.(),
      warn,
    });
    await this.callbacks.start(wanted);
  }

  private setup(): object {
    const { settings, keyring } = this.host;
    const { omit } = rulesOf({ ...settings, ...followedVersion(settings) });
    return {
      omitText: typeof omit === 'string' ? omit : null,
      arguments: commandLineOf(this.request, settings),
      playbookFolders: [...this.search.playbookFolders],
      vaultSecrets: keyring.secrets().map(({ label, password }) => [label, password.toString('base64')]),
    };
  }
}

/** The hosts of the plays that spell out their pattern, by the folder of their playbook. */
function hostsByFolder(inventory: Inventory, plays: readonly Play[], limit: string | undefined): Map<string, string[]> {
  const allowed = limit ? limitedHosts(inventory, limit) : undefined;
  const byFolder = new Map<string, string[]>();
  for (const { source, folder } of plays) {
    const patterns = [source.get('hosts')].flat().filter((pattern) => typeof pattern === 'string');
    const hosts = attemptOr([], () => inventory.match(patterns)).filter((host) => allowed?.has(host) ?? true);
    byFolder.set(folder, [...(byFolder.get(folder) ?? []), ...hosts]);
  }
  return byFolder;
}
