import type { Settings } from '../config/settings.js';

/** The flags of a run that are not settings. */
export interface RunFlags {
  readonly playbooks: readonly string[];
  readonly limit?: string | undefined;
  readonly extraVars?: readonly string[];
  readonly check?: boolean;
  readonly diff?: boolean;
  readonly flushCache?: boolean;
  readonly startAtTask?: string | undefined;
  readonly step?: boolean;
  readonly vault?: { readonly ids?: readonly string[]; readonly passwordFiles?: readonly string[] };
}

/** What plugins read from `ansible.context.CLIARGS`. */
export function commandLineOf(flags: RunFlags, settings: Settings): object {
  return {
    args: flags.playbooks,
    ask_pass: settings.askPass,
    ask_vault_pass: settings.askVaultPass,
    become: settings.become,
    become_ask_pass: settings.becomeAskPass,
    become_method: settings.becomeMethod,
    become_user: settings.becomeUser ?? null,
    check: flags.check ?? false,
    connection: settings.transport,
    diff: flags.diff ?? false,
    extra_vars: flags.extraVars ?? [],
    flush_cache: flags.flushCache ?? false,
    force_handlers: settings.forceHandlers,
    forks: settings.forks,
    inventory: settings.inventory,
    listhosts: false,
    listtags: false,
    listtasks: false,
    module_path: null,
    private_key_file: settings.privateKeyFile ?? null,
    remote_user: settings.remoteUser ?? null,
    skip_tags: settings.tagsSkip,
    ssh_common_args: settings.sshCommonArgs ?? null,
    ssh_extra_args: settings.sshExtraArgs ?? null,
    start_at_task: flags.startAtTask ?? null,
    step: flags.step ?? false,
    subset: flags.limit ?? null,
    syntax: false,
    tags: settings.tagsRun.length > 0 ? settings.tagsRun : ['all'],
    timeout: settings.timeout,
    vault_ids: flags.vault?.ids ?? [],
    vault_password_files: flags.vault?.passwordFiles ?? [],
    verbosity: settings.verbosity,
  };
}
