import { dirname, join } from 'node:path';
import { loadSettings, type Settings } from '../config/settings.js';
import type { HandlerAccount, Report, RunEvent } from '../engine/events.js';
import type { Reporter } from '../report/reporter.js';
import { handlerFindings } from '../run/handler-findings.js';
import type { RunRequest } from '../run/request.js';
import { runPlaybooks } from '../run/run-playbooks.js';
import { OVERRIDES } from './inventory.js';
import type { PlaybookArguments, TestRequest } from './request.js';
import { roleAliases, type Role } from './role.js';
import type { Scenario } from './scenario/scenario.js';
import type { Terminal } from './terminal.js';
import { WORK_FILES } from './work-files.js';
import type { Workspace } from './workspace.js';

export type ResultEvent = Extract<RunEvent, { kind: 'host-result' | 'item-result' }>;
export type Finding = Awaited<ReturnType<typeof handlerFindings>>[number];

/** What one run of a playbook did. */
export interface Recording extends Pick<HandlerAccount, 'coverage' | 'owed'> {
  readonly passed: boolean;
  readonly results: readonly ResultEvent[];
  /** Some play had a host. */
  readonly matchedHosts: boolean;
}

export interface RunOptions extends Pick<
  RunRequest,
  'check' | 'limit' | 'notify' | 'handlersOnly' | 'notifyAll' | 'inquiries' | 'failsAfter' | 'onBranch'
> {
  /**
   * The converge playbook gets all flags. That of the step which the user named does without the scenario's `become`,
   * and any other also without the user's choice of tasks: `--tags` must not leave `prepare.yml` half done.
   */
  readonly purpose: 'converge' | 'named' | 'other';
  readonly follower?: Reporter | undefined;
  readonly skipTags?: readonly string[];
  /** Diffs are recorded, whether or not they are shown. */
  readonly recordsDiffs?: boolean;
  readonly isSilent?: boolean;
  /** It runs to its end after Ctrl-C too. */
  readonly mustFinish?: boolean;
}

export interface RunnerSetup {
  readonly role: Role;
  readonly scenario: Scenario;
  readonly workspace: Workspace;
  readonly request: TestRequest;
  readonly terminal: Terminal;
  readonly driverName: string;
  readonly defaultUser: string | undefined;
  readonly ansibleVersion: string | undefined;
}

const NEVER_IN_A_TEST = ['molecule-notest', 'notest'];

/** Runs playbooks on the instances of a scenario. Make it once the workspace is filled. */
export class PlaybookRunner {
  readonly settings: Settings;
  /** The user has asked for less than the whole converge. */
  readonly isPartial: boolean;
  private readonly byPurpose: Readonly<Record<RunOptions['purpose'], PlaybookArguments>>;

  constructor(private readonly setup: RunnerSetup) {
    const { ofAll, ofConverge } = setup.scenario.flags;
    const { playbookFlags } = setup.request;
    const [own, named] = [this.argumentsOf(ofAll), this.argumentsOf([...ofAll, ...playbookFlags])];
    const converge = ofConverge.length > 0 ? this.argumentsOf([...ofAll, ...ofConverge, ...playbookFlags]) : named;
    const choiceOf = ({ limit, check, startAtTask, notify, settings: { tagsRun, tagsSkip } }: PlaybookArguments) => ({
      request: { limit, check, startAtTask, notify },
      settings: { tagsRun, tagsSkip },
    });
    const choice = choiceOf(own);
    const other = { ...named, ...choice.request, settings: { ...named.settings, ...choice.settings } };
    this.byPurpose = { converge, named, other };
    this.settings = named.settings;
    this.isPartial = JSON.stringify(choice) !== JSON.stringify(choiceOf(named));
  }

  async run(playbooks: readonly string[], options: RunOptions): Promise<Recording> {
    const { request, terminal } = this.setup;
    const { purpose, follower, skipTags = [], recordsDiffs, isSilent, mustFinish, ...asked } = options;
    const usual = { ...this.requestFor(playbooks, purpose), ...asked };
    const settings = { ...usual.settings, tagsSkip: [...usual.settings.tagsSkip, ...skipTags] };
    const screen = isSilent ? undefined : terminal.reporter(settings, usual.check ?? false);
    const results: ResultEvent[] = [];
    let account: Pick<HandlerAccount, 'coverage' | 'owed'> = { coverage: [], owed: [] };
    let matchedHosts = false;
    const onEvent = (event: RunEvent): void => {
      const isResult = event.kind === 'host-result' || event.kind === 'item-result';
      if (isResult) results.push(event);
      if (event.kind === 'play-start') matchedHosts ||= event.hosts.length > 0;
      follower?.report(event);
      if (event.kind === 'run-end') {
        account = event.handlers;
        // A command line that makes up for a missed handler would name instances that are about to go.
        screen?.report({ ...event, handlers: { ...event.handlers, remedies: [] } });
      } else screen?.report(isResult && !usual.diff ? { ...event, diffs: [] } : event);
    };
    const abort = mustFinish ? undefined : request.signal;
    const code = await runPlaybooks({ ...usual, settings, diff: usual.diff || recordsDiffs, abort, onEvent });
    abort?.throwIfAborted();
    return { passed: code === 0, results, matchedHosts, coverage: account.coverage, owed: account.owed };
  }

  /** What is wrong or odd in the table of handlers. */
  findings(playbook: string): Promise<Finding[]> {
    return handlerFindings(this.requestFor([playbook], 'converge'));
  }

  /** A request whose events go nowhere. */
  requestFor(playbooks: readonly string[], purpose: RunOptions['purpose']): RunRequest {
    const { role, request, terminal } = this.setup;
    return {
      ...this.byPurpose[purpose],
      playbooks,
      roleAliases: roleAliases(role),
      showsSecrets: request.showSecrets,
      onEvent: () => {},
      drained: () => terminal.drained(),
    };
  }

  private argumentsOf(words: readonly string[]): PlaybookArguments {
    const { role, scenario, workspace, request, terminal, driverName, defaultUser, ansibleVersion } = this.setup;
    const env = { ...request.env, ...scenario.environment, MOLECULE_DRIVER_NAME: driverName };
    const given = request.parseArguments(words)({ cwd: scenario.folder, env }, (message) => terminal.warn({ message }));
    const own = given.settings;
    // Search paths in a scenario add to the caller's.
    const outer = loadSettings({ flags: {}, env: request.env, cwd: request.cwd, warn: () => {} });
    const both = (key: 'rolesPath' | 'collectionsPath' | 'library'): string[] => [
      ...new Set([...own[key], ...outer[key]]),
    ];
    const settings: Settings = {
      ...own,
      inventory: [workspace.path(WORK_FILES.inventory), ...own.inventory, workspace.path(OVERRIDES)],
      localhostWarning: false,
      rolesPath: [workspace.roles, ...both('rolesPath'), join(role.folder, 'roles'), dirname(role.folder)],
      collectionsPath: [workspace.collections, ...both('collectionsPath')],
      library: [join(role.folder, 'library'), ...both('library')],
      forks: Math.max(own.forks, scenario.platforms.length),
      tagsSkip: [...own.tagsSkip, ...NEVER_IN_A_TEST],
      remoteUser: own.remoteUser ?? defaultUser,
      ansibleVersion: ansibleVersion ?? own.ansibleVersion ?? outer.ansibleVersion,
      // The author's users run Ansible.
      strictConditions: true,
    };
    return { ...given, settings };
  }
}

/** Whether the recap counts it as changed. */
export function hasChanged({ status, result }: Report): boolean {
  return status === 'changed' || (status === 'failed' && result.get('changed') === true);
}
