import { UserError } from '../../errors/user-error.js';
import { toText } from '../../values/print.js';
import { splitWords } from '../../values/shell-words.js';
import { dict, isDict, type Dict } from '../../values/value.js';
import { parseYaml } from '../../yaml/parse.js';
import { shellCommand } from '../containers/shell.js';
import type { InventoryHost } from '../inventory.js';
import { ENGINES } from '../request.js';
import type { PlaybookDriver, Scenario } from '../scenario/scenario.js';
import { plain } from '../section.js';
import type { Failure } from '../verdict.js';
import { WORK_FILES } from '../work-files.js';
import type { Workspace } from '../workspace.js';
import type { Instances, LifecycleHooks } from './instances.js';
import { Progress } from './progress.js';

/** The variables that Molecule's instance configuration gives, with the key that each is read from. */
const CONFIG_KEYS = {
  ansible_connection: 'connection',
  ansible_host: 'address',
  ansible_port: 'port',
  ansible_user: 'user',
  ansible_private_key_file: 'identity_file',
  ansible_password: 'password',
  // Testinfra knows the password by this name only.
  ansible_ssh_pass: 'password',
  ansible_shell_type: 'shell_type',
  ansible_become_method: 'become_method',
  ansible_become_pass: 'become_pass',
};

/** Hosts that the scenario's own `create.yml` makes, or that are there without it. */
export class PlaybookInstances implements Instances {
  readonly engine = undefined;
  readonly progress: Progress;

  constructor(readonly workspace: Workspace) {
    this.progress = new Progress(workspace);
  }

  hosts({ platforms, driver }: Scenario): InventoryHost[] {
    return platforms.map(({ name, origin }) => ({
      name,
      origin,
      connection:
        driver.kind === 'playbooks' ? (driver.connection ?? connectionOf(this.configOf(name), driver)) : new Map(),
      overridesScenario: false,
    }));
  }

  defaultUser(): undefined {
    return undefined;
  }

  /** `destroy.yml` runs whatever is known, as in Molecule: it may find what an earlier test left. */
  hasWork(step: 'create' | 'destroy', { driver, playbooks }: Scenario): boolean {
    if (driver.kind !== 'playbooks' || playbooks[step] === undefined) return false;
    return step === 'destroy' || this.progress.phase !== 'created';
  }

  requireUsable({ name }: Scenario): void {
    if (this.progress.isInUse)
      throw new UserError(`another conn3x-test is using the instances of the scenario ${name}`);
  }

  create(_scenario: Scenario, { runPlaybook }: LifecycleHooks): Promise<Failure | undefined> {
    return runPlaybook();
  }

  destroy(_scenario: Scenario, { runPlaybook }: LifecycleHooks): Promise<Failure | undefined> {
    return runPlaybook();
  }

  loginCommand({ driver }: Scenario, host: string, hasTerminal: boolean): string[] {
    if (driver.kind !== 'playbooks') throw new Error('only this driver has such instances');
    const config = this.configOf(host);
    const text = (key: string): string => toText(config.get(key) ?? (key === 'instance' ? host : ''));
    if (driver.loginCommand) {
      return splitWords(driver.loginCommand).map((word) => word.replace(/\{(\w+)\}/g, (_, key: string) => text(key)));
    }
    const connection = toText(driver.connection?.get('ansible_connection') ?? text('connection'));
    const engine = ENGINES.find((name) => connection.endsWith(name));
    if (engine) return shellCommand(engine, text('address') || host, hasTerminal);
    if (text('address') === '') {
      throw new UserError(`the scenario does not say how to log in to ${host}`, {
        hint: 'set driver.options.login_cmd_template in molecule.yml, such as "podman exec -it {instance} bash"',
      });
    }
    const flags = Object.entries({ user: '-l', port: '-p', identity_file: '-i' }).flatMap(([key, flag]) =>
      text(key) ? [flag, text(key)] : [],
    );
    return ['ssh', ...flags, ...driver.sshOptions.flatMap(splitWords), '--', text('address')];
  }

  /** What `create.yml` has written about one instance. */
  private configOf(name: string): Dict {
    const text = this.workspace.read(WORK_FILES.instanceConfig) ?? '';
    const file = { path: this.workspace.path(WORK_FILES.instanceConfig), text, secret: true };
    const entries = plain(parseYaml(file), { file, offset: 0 });
    const all = Array.isArray(entries) ? entries.filter(isDict) : [];
    return all.find((entry) => toText(entry.get('instance') ?? '') === name) ?? new Map();
  }
}

function connectionOf(config: Dict, { sshOptions }: PlaybookDriver): Dict {
  if (config.size === 0) return config;
  const given = Object.entries(CONFIG_KEYS).map(([variable, key]) => [variable, config.get(key) || undefined] as const);
  return dict({ ansible_ssh_common_args: sshOptions.join(' '), ...Object.fromEntries(given) });
}
