import { dirname } from 'node:path';
import { loadSettings, type Settings } from '../config/settings.js';
import type { HandlerCoverage, Report, RunEvent } from '../engine/events.js';
import type { Reporter } from '../report/reporter.js';
import { handlerFindings } from '../run/handler-findings.js';
import type { RunRequest } from '../run/request.js';
import { runPlaybooks } from '../run/run-playbooks.js';
import type { TestRequest } from './request.js';
import type { Role } from './role.js';
import type { Scenario } from './scenario.js';
import type { Terminal } from './terminal.js';
import type { Workspace } from './workspace.js';

export type ResultEvent = Extract<RunEvent, { kind: 'host-result' | 'item-result' }>;
export type Finding = Awaited<ReturnType<typeof handlerFindings>>[number];

/** What one run of a playbook did. */
export interface Recording {
  readonly passed: boolean;
  readonly results: readonly ResultEvent[];
  readonly coverage: readonly HandlerCoverage[];
}

export interface PlayOptions extends Pick<RunRequest, 'check' | 'notifyAll' | 'inquiries'> {
  readonly skipTags?: readonly string[];
  /** Diffs are recorded, whether or not they are shown. */
  readonly recordsDiffs?: boolean;
}

const NEVER_IN_A_TEST = ['molecule-notest', 'notest'];

/** Runs playbooks on the containers of a scenario. Make it once the scenario's environment is in place. */
export class Player {
  readonly settings: Settings;

  constructor(
    private readonly setting: { role: Role; scenario: Scenario; workspace: Workspace; request: TestRequest },
    private readonly terminal: Terminal,
    outerEnvironment: NodeJS.ProcessEnv,
  ) {
    const { role, scenario, workspace, request } = setting;
    const { options, platforms } = scenario;
    const warn = (message: string): void => terminal.warn({ message });
    const own = loadSettings({ flags: {}, env: process.env, cwd: scenario.folder, warn });
    // Search paths in a scenario add to the caller's.
    const outer = loadSettings({ flags: {}, env: outerEnvironment, cwd: process.cwd(), warn: () => {} });
    const both = (key: 'rolesPath' | 'collectionsPath' | 'library'): string[] => [
      ...new Set([...own[key], ...outer[key]]),
    ];
    this.settings = {
      ...own,
      inventory: [workspace.inventory, ...(options.inventories ?? [])],
      rolesPath: [workspace.roles, ...both('rolesPath'), dirname(role.folder)],
      collectionsPath: [workspace.collections, ...both('collectionsPath')],
      library: [`${role.folder}/library`, ...both('library')],
      forks: Math.max(own.forks, platforms.length),
      verbosity: own.verbosity + (options.verbosity ?? 0) + request.verbosity,
      tagsRun: [...own.tagsRun, ...(options.tags ?? [])],
      tagsSkip: [...own.tagsSkip, ...(options.skipTags ?? []), ...NEVER_IN_A_TEST],
      remoteUser: own.remoteUser ?? options.user,
      become: options.become ?? own.become,
      forceHandlers: options.forceHandlers ?? own.forceHandlers,
    };
  }

  async play(playbooks: readonly string[], follower: Reporter, options: PlayOptions = {}): Promise<Recording> {
    const { request, scenario } = this.setting;
    const { skipTags = [], recordsDiffs = false, ...asked } = options;
    const settings = { ...this.settings, tagsSkip: [...this.settings.tagsSkip, ...skipTags] };
    const showsDiffs = request.diff || scenario.options.diff === true || settings.diffAlways;
    const screen = this.terminal.reporter(settings, options.check ?? false);
    const results: ResultEvent[] = [];
    let coverage: readonly HandlerCoverage[] = [];
    const onEvent = (event: RunEvent): void => {
      const isResult = event.kind === 'host-result' || event.kind === 'item-result';
      if (isResult) results.push(event);
      follower.report(event);
      if (event.kind === 'run-end') {
        coverage = event.handlers.coverage;
        // A command line that makes up for a missed handler would name containers that are about to go.
        screen.report({ ...event, handlers: { ...event.handlers, remedies: [] } });
      } else screen.report(isResult && !showsDiffs ? { ...event, diffs: [] } : event);
    };
    const diff = showsDiffs || recordsDiffs;
    const code = await runPlaybooks({ ...this.requestFor(playbooks), ...asked, settings, diff, onEvent });
    request.signal.throwIfAborted();
    return { passed: code === 0, results, coverage };
  }

  /** What is wrong or odd in the table of handlers. */
  findings(playbook: string): Promise<Finding[]> {
    return handlerFindings(this.requestFor([playbook]));
  }

  private requestFor(playbooks: readonly string[]): RunRequest {
    const { role, scenario, request } = this.setting;
    const { limit, extraVars = [], vaultIds, vaultPasswordFiles = [] } = scenario.options;
    return {
      playbooks,
      settings: this.settings,
      limit,
      extraVars: [...extraVars, ...request.extraVars],
      vault: { ids: vaultIds, passwordFiles: [...vaultPasswordFiles, ...request.vaultPasswordFiles] },
      roleAliases: new Map(
        role.collection?.folder === role.folder ? [] : role.names.map((name) => [name, role.folder]),
      ),
      abort: request.signal,
      onEvent: () => {},
      drained: () => this.terminal.drained(),
    };
  }
}

/** Whether the recap counts it as changed. */
export function hasChanged({ status, result }: Report): boolean {
  return status === 'changed' || (status === 'failed' && result.get('changed') === true);
}
