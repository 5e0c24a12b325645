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
const URL_LOOKUP_VARIABLES = {
  agent: 'AGENT',
  ca_path: 'CA_PATH',
  ciphers: 'CIPHERS',
  follow_redirects: 'FOLLOW_REDIRECTS',
  force: 'FORCE',
  force_basic_auth: 'FORCE_BASIC_AUTH',
  timeout: 'TIMEOUT',
  unix_socket: 'UNIX_SOCKET',
  unredirected_headers: 'UNREDIR_HEADERS',
  use_gssapi: 'USE_GSSAPI',
  use_netrc: 'USE_NETRC',
};

function lacking(key: string, variable: string, harmless: RegExp, instead: string): LackingSetting {
  return { keys: [key.includes('.') ? key : `defaults.${key}`], variables: [`ANSIBLE_${variable}`], harmless, instead };
}

/** Settings that would change what a run does, and that we lack. Each gets a warning. */
export const LACKING_SETTINGS: readonly LackingSetting[] = [
  ...['become', 'connection'].map((kind) =>
    lacking(`${kind}_plugins`, `${kind.toUpperCase()}_PLUGINS`, EMPTY, `${kind} plugins are not loaded`),
  ),
  lacking('plugin_filters_cfg', 'PLUGIN_FILTERS_CFG', EMPTY, 'no module is blocked'),
  lacking('facts_modules', 'FACTS_MODULES', /^(smart|(ansible\.\w+\.)?setup)$/, 'facts come from setup'),
  lacking('retry_files_enabled', 'RETRY_FILES_ENABLED', OFF, 'no retry file is written'),
  lacking('enable_task_debugger', 'ENABLE_TASK_DEBUGGER', OFF, 'a failed task starts no debugger'),
  lacking('display_args_to_stdout', 'DISPLAY_ARGS_TO_STDOUT', OFF, 'banners show no arguments'),
  lacking('error_on_undefined_vars', 'ERROR_ON_UNDEFINED_VARS', ON, 'an undefined variable is an error'),
  lacking('null_representation', 'NULL_REPRESENTATION', EMPTY, 'null stays null'),
  lacking('playbook_vars_root', 'PLAYBOOK_VARS_ROOT', /^top$/, 'it is taken as "top"'),
  lacking('connection.ssh_agent', 'SSH_AGENT', /^(none|auto)$/, 'the agent is the one in SSH_AUTH_SOCK'),
  lacking('ssh_connection.verbosity', 'SSH_VERBOSITY', /^0?$/, 'ssh prints no trace'),
  lacking('paramiko_connection.proxy_command', 'PARAMIKO_PROXY_COMMAND', EMPTY, 'give ProxyCommand in ssh_args'),
  ...['remote_user', 'remote_port', 'private_key_file', 'host_key_checking', 'timeout'].map((key) =>
    lacking(`paramiko_connection.${key}`, `PARAMIKO_${key.toUpperCase()}`, EMPTY, `set ${key} in [defaults]`),
  ),
  lacking(
    'paramiko_connection.host_key_auto_add',
    'PARAMIKO_HOST_KEY_AUTO_ADD',
    OFF,
    'give StrictHostKeyChecking in ssh_args',
  ),
  ...Object.entries(URL_LOOKUP_VARIABLES).map(([key, variable]) =>
    lacking(`url_lookup.${key}`, `LOOKUP_URL_${variable}`, EMPTY, 'only the arguments of the lookup count'),
  ),
  lacking('inventory_plugin_yaml.yaml_valid_extensions', 'INVENTORY_PLUGIN_EXTS', EMPTY, 'set it in [defaults]'),
  lacking('verbose_to_stderr', 'VERBOSE_TO_STDERR', OFF, 'verbose lines go to stdout'),
  lacking('su_become_plugin.localized_prompts', 'SU_PROMPT_L10N', EMPTY, 'only the usual prompts are known'),
];

/** Keys that tune how Ansible's Python does its work, or how it looks. They are accepted, with their variables. */
export const ACCEPTED_SETTINGS: Readonly<Record<string, readonly string[]>> = {
  defaults: `action_warnings admin_users allow_embedded_templates allow_unsafe_lookups
    allow_world_readable_tmpfiles callback_format_pretty callback_result_indentation cliconf_plugins
    collections_on_ansible_version_mismatch collections_scan_sys_path common_remote_group cow_selection
    cowpath cowsay_enabled_stencils debug deprecation_warnings devel_warning display_traceback
    doc_fragment_plugins docsite_root_url httpapi_plugins internal_poll_interval keep_remote_files local_tmp
    log_filter log_verbosity module_compression module_ignore_exts module_strict_utf8_response
    netconf_plugins network_group_modules nocows old_plugin_cache_clear pager pipelining
    python_module_rlimit_nofile retry_files_save_path run_vars_plugins strategy_plugins su system_tmpdirs
    system_warnings target_log_info task_debugger_ignore_errors terminal_plugins use_persistent_connections
    validate_action_group_metadata win_async_startup_timeout`.split(/\s+/),
  connection: ['pipelining', 'ssh_agent_executable', 'ssh_agent_key_lifetime'],
  paramiko_connection: ['banner_timeout', 'look_for_keys', 'pty', 'record_host_keys', 'use_rsa_sha2_algorithms'],
  jinja2: ['dont_type_filters'],
  vars_host_group_vars: ['stage'],
  ssh_connection: `control_path control_path_dir password_mechanism pipelining scp_executable scp_extra_args
    scp_if_ssh sftp_batch_mode sftp_executable sftp_extra_args sshpass_prompt transfer_method
    usetty`.split(/\s+/),
  privilege_escalation: ['agnostic_become_prompt'],
  persistent_connection: ['*'],
  colors: ['*'],
  galaxy: ['*'],
};
