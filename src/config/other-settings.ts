import type { SettingNames } from './definition.js';

export interface LackingSetting extends SettingNames {
  /** Values that ask for what we do anyway. */
  readonly harmless: RegExp;
  /** What happens in its place. */
  readonly instead: string;
}

const EMPTY = /^$/;
const OFF = /^(n|no|off|0|false|f|)$/i;
const ON = /^(y|yes|on|1|true|t)$/i;
const NO_PLUGINS = 'Python plugins are not loaded';

function lacking(key: string, variable: string, harmless: RegExp, instead: string): LackingSetting {
  return { keys: [key.includes('.') ? key : `defaults.${key}`], variables: [`ANSIBLE_${variable}`], harmless, instead };
}

/** Settings that would change what a run does, and that we lack. Each gets a warning. */
export const LACKING_SETTINGS: readonly LackingSetting[] = [
  ...['action', 'become', 'cache', 'connection', 'filter', 'inventory', 'lookup', 'test', 'vars'].map((kind) =>
    lacking(`${kind}_plugins`, `${kind.toUpperCase()}_PLUGINS`, EMPTY, NO_PLUGINS),
  ),
  lacking('callbacks_enabled', 'CALLBACKS_ENABLED', EMPTY, NO_PLUGINS),
  lacking('vars_plugins_enabled', 'VARS_ENABLED', /^(ansible\.builtin\.)?host_group_vars$/, NO_PLUGINS),
  lacking('jinja2_extensions', 'JINJA2_EXTENSIONS', EMPTY, NO_PLUGINS),
  lacking('plugin_filters_cfg', 'PLUGIN_FILTERS_CFG', EMPTY, 'no module is blocked'),
  lacking('fact_caching', 'CACHE_PLUGIN', /^((ansible\.builtin\.)?memory)?$/, 'facts last for one run'),
  lacking('facts_modules', 'FACTS_MODULES', /^(smart|(ansible\.\w+\.)?setup)$/, 'facts come from setup'),
  lacking('log_path', 'LOG_PATH', /^(\/dev\/null)?$/, 'no log is written; --events writes one'),
  lacking('retry_files_enabled', 'RETRY_FILES_ENABLED', OFF, 'no retry file is written'),
  lacking('enable_task_debugger', 'ENABLE_TASK_DEBUGGER', OFF, 'a failed task starts no debugger'),
  lacking('display_args_to_stdout', 'DISPLAY_ARGS_TO_STDOUT', OFF, 'banners show no arguments'),
  lacking('error_on_undefined_vars', 'ERROR_ON_UNDEFINED_VARS', ON, 'an undefined variable is an error'),
  lacking('null_representation', 'NULL_REPRESENTATION', EMPTY, 'null stays null'),
  lacking('playbook_vars_root', 'PLAYBOOK_VARS_ROOT', /^top$/, 'it is taken as "top"'),
  lacking('connection.ssh_agent', 'SSH_AGENT', /^(none|auto)$/, 'the agent is the one in SSH_AUTH_SOCK'),
  lacking('sudo_become_plugin.chdir', 'SUDO_CHDIR', EMPTY, 'give --chdir in become_flags'),
  ...['sudo', 'su', 'doas'].flatMap((method) => [
    lacking(`${method}_become_plugin.executable`, `${method.toUpperCase()}_EXE`, EMPTY, 'set become_exe'),
    lacking(`${method}_become_plugin.flags`, `${method.toUpperCase()}_FLAGS`, EMPTY, 'set become_flags'),
  ]),
  lacking('su_become_plugin.user', 'SU_USER', EMPTY, 'set become_user'),
  lacking('doas_become_plugin.user', 'DOAS_USER', EMPTY, 'set become_user'),
];

/** Keys that tune how Ansible's Python does its work, or how it looks. They are accepted, with their variables. */
export const ACCEPTED_SETTINGS: Readonly<Record<string, readonly string[]>> = {
  defaults: `action_warnings admin_users allow_broken_conditionals allow_embedded_templates
    allow_world_readable_tmpfiles bin_ansible_callbacks callback_plugins collections_on_ansible_version_mismatch
    collections_scan_sys_path common_remote_group cow_selection cowpath cowsay_enabled_stencils debug devel_warning
    display_traceback fact_caching_connection fact_caching_prefix fact_caching_timeout internal_poll_interval
    jinja2_native keep_remote_files local_tmp module_compression no_target_syslog nocows pipelining
    python_module_rlimit_nofile retry_files_save_path run_vars_plugins strategy_plugins syslog_facility system_tmpdirs
    system_warnings use_persistent_connections`.split(/\s+/),
  connection: ['pipelining'],
  ssh_connection: `control_path control_path_dir password_mechanism pipelining scp_executable scp_extra_args
    sftp_batch_mode sftp_executable sftp_extra_args sshpass_prompt transfer_method usetty`.split(/\s+/),
  privilege_escalation: ['agnostic_become_prompt'],
  persistent_connection: ['*'],
  colors: ['*'],
  galaxy: ['*'],
};
