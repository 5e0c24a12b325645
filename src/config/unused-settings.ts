// The settings of ansible-core that change nothing here. The lookup `config` still gives their values.
import { dirname } from 'node:path';
import type { Value } from '../values/value.js';
import { readConfigFile } from './config-file.js';
import { boolean, integer, list, path, searchPath, string, type ReadContext } from './setting-types.js';
import type { Settings } from './settings.js';

const COLOURS = `CHANGED yellow, CONSOLE_PROMPT white, DEBUG dark gray, DEPRECATE purple, DIFF_ADD green, DIFF_LINES cyan,
  DIFF_REMOVE red, ERROR red, HIGHLIGHT white, INCLUDED cyan, OK green, SKIP cyan, UNREACHABLE bright red, VERBOSE blue,
  WARN bright purple, DOC_MODULE yellow, DOC_REFERENCE magenta, DOC_LINK cyan, DOC_DEPRECATED magenta,
  DOC_CONSTANT dark gray, DOC_PLUGIN yellow`;

const PLUGIN_KINDS =
  'action become cache callback cliconf connection doc_fragment filter httpapi inventory lookup netconf strategy terminal test vars';

/** Name, type, key, variable and default. `-` is none, and `=` is the name with `ANSIBLE_` in place of `DEFAULT_`. */
const OTHERS = `
ALLOW_EMBEDDED_TEMPLATES boolean allow_embedded_templates = true
ANSIBLE_CONNECTION_PATH path persistent_connection.ansible_connection_path =
ANSIBLE_COW_SELECTION text cow_selection = default
ANSIBLE_NOCOWS boolean nocows = false
ANSIBLE_COW_PATH text cowpath =
ANSIBLE_PIPELINING boolean pipelining = false
AGNOSTIC_BECOME_PROMPT boolean privilege_escalation.agnostic_become_prompt = true
CACHE_PLUGIN_CONNECTION text fact_caching_connection =
CACHE_PLUGIN_PREFIX text fact_caching_prefix = ansible_facts
COLLECTIONS_SCAN_SYS_PATH boolean collections_scan_sys_path = true
COLLECTIONS_ON_ANSIBLE_VERSION_MISMATCH text collections_on_ansible_version_mismatch = warning
ACTION_WARNINGS boolean action_warnings = true
LOG_VERBOSITY integer log_verbosity =
DEFAULT_ALLOW_UNSAFE_LOOKUPS boolean allow_unsafe_lookups - false
DEFAULT_DEBUG boolean debug = false
DEFAULT_INTERNAL_POLL_INTERVAL float internal_poll_interval - 0.001
DEFAULT_KEEP_REMOTE_FILES boolean keep_remote_files = false
DEFAULT_LIBVIRT_LXC_NOSECLABEL boolean selinux.libvirt_lxc_noseclabel = false
DEFAULT_LOCAL_TMP path local_tmp ANSIBLE_LOCAL_TEMP $ANSIBLE_HOME/tmp
DEFAULT_LOG_FILTER list log_filter = ,
DEFAULT_MODULE_COMPRESSION text module_compression - ZIP_DEFLATED
DEFAULT_NULL_REPRESENTATION text null_representation =
DEFAULT_SELINUX_SPECIAL_FS list selinux.special_context_filesystems = fuse,nfs,vboxsf,ramfs,9p,vfat
ENABLE_TASK_DEBUGGER boolean enable_task_debugger = false
TASK_DEBUGGER_IGNORE_ERRORS boolean task_debugger_ignore_errors = true
DEFAULT_SU boolean su = false
DEFAULT_UNDEFINED_VAR_BEHAVIOR boolean error_on_undefined_vars ANSIBLE_ERROR_ON_UNDEFINED_VARS true
DEPRECATION_WARNINGS boolean deprecation_warnings = true
DEVEL_WARNING boolean devel_warning = true
DISPLAY_ARGS_TO_STDOUT boolean display_args_to_stdout = false
DISPLAY_TRACEBACK list display_traceback = never
DOCSITE_ROOT_URL text docsite_root_url - https://docs.ansible.com/ansible-core/
FACTS_MODULES list facts_modules = smart
GALAXY_IGNORE_CERTS boolean galaxy.ignore_certs ANSIBLE_GALAXY_IGNORE
GALAXY_SERVER_TIMEOUT integer galaxy.server_timeout = 60
GALAXY_ROLE_SKELETON path galaxy.role_skeleton =
GALAXY_ROLE_SKELETON_IGNORE list galaxy.role_skeleton_ignore = ^.git$,^.*/.git_keep$
GALAXY_COLLECTION_SKELETON path galaxy.collection_skeleton =
GALAXY_COLLECTION_SKELETON_IGNORE list galaxy.collection_skeleton_ignore = ^.git$,^.*/.git_keep$
GALAXY_COLLECTIONS_PATH_WARNING boolean galaxy.collections_path_warning = true
GALAXY_SERVER text galaxy.server = https://galaxy.ansible.com
GALAXY_SERVER_LIST list galaxy.server_list =
GALAXY_TOKEN_PATH path galaxy.token_path = $ANSIBLE_HOME/galaxy_token
GALAXY_DISPLAY_PROGRESS boolean galaxy.display_progress =
GALAXY_CACHE_DIR path galaxy.cache_dir = $ANSIBLE_HOME/galaxy_cache
GALAXY_DISABLE_GPG_VERIFY boolean galaxy.disable_gpg_verify = false
GALAXY_GPG_KEYRING path galaxy.gpg_keyring =
GALAXY_IGNORE_INVALID_SIGNATURE_STATUS_CODES list galaxy.ignore_signature_status_codes ANSIBLE_GALAXY_IGNORE_SIGNATURE_STATUS_CODES
GALAXY_REQUIRED_VALID_SIGNATURE_COUNT integer galaxy.required_valid_signature_count = 1
GALAXY_COLLECTION_IMPORT_POLL_INTERVAL float - = 2.0
GALAXY_COLLECTION_IMPORT_POLL_FACTOR float - = 1.5
MODULE_STRICT_UTF8_RESPONSE boolean module_strict_utf8_response = true
OLD_PLUGIN_CACHE_CLEARING boolean old_plugin_cache_clear ANSIBLE_OLD_PLUGIN_CACHE_CLEAR false
PAGER text pager PAGER less
PERSISTENT_CONTROL_PATH_DIR path persistent_connection.control_path_dir = $ANSIBLE_HOME/pc
PERSISTENT_CONNECT_TIMEOUT integer persistent_connection.connect_timeout = 30
PERSISTENT_CONNECT_RETRY_TIMEOUT integer persistent_connection.connect_retry_timeout = 15
PERSISTENT_COMMAND_TIMEOUT integer persistent_connection.command_timeout = 30
PLAYBOOK_VARS_ROOT text playbook_vars_root = top
PLUGIN_FILTERS_CFG path plugin_filters_cfg -
PYTHON_MODULE_RLIMIT_NOFILE integer python_module_rlimit_nofile = 0
RETRY_FILES_ENABLED boolean retry_files_enabled = false
RETRY_FILES_SAVE_PATH path retry_files_save_path =
RUN_VARS_PLUGINS text run_vars_plugins = demand
SSH_AGENT text connection.ssh_agent = none
SSH_AGENT_EXECUTABLE text connection.ssh_agent_executable = ssh-agent
SSH_AGENT_KEY_LIFETIME integer connection.ssh_agent_key_lifetime =
STRING_TYPE_FILTERS list jinja2.dont_type_filters = string,to_json,to_nice_json,to_yaml,to_nice_yaml,ppretty,json
SYSTEM_WARNINGS boolean system_warnings = true
TARGET_LOG_INFO text target_log_info =
WORKER_SHUTDOWN_POLL_COUNT integer - = 0
WORKER_SHUTDOWN_POLL_DELAY float - = 0.1
USE_PERSISTENT_CONNECTIONS boolean use_persistent_connections = false
WIN_ASYNC_STARTUP_TIMEOUT integer win_async_startup_timeout = 5
NETCONF_SSH_CONFIG text netconf_connection.ssh_config =
VALIDATE_ACTION_GROUP_METADATA boolean validate_action_group_metadata = true
VERBOSE_TO_STDERR boolean verbose_to_stderr = false
`;

const READERS: Readonly<Record<string, (text: string, context: ReadContext) => Value | undefined>> = {
  text: string.read,
  boolean: boolean.read,
  path: path.read,
  float: (text) => Number(text),
  integer: (text, context) => (integer.read(text, context) === undefined ? undefined : BigInt(Number(text))),
  list: (text, context) => list.read(text, context)?.slice(),
  paths: (text, context) => searchPath.read(text, context)?.slice(),
};

/** `undefined` if ansible-core has no setting of that name either. */
export function unusedSetting({ cwd, env, home }: Settings, name: string): Value | undefined {
  const row = rows().find((each) => each.startsWith(`${name} `));
  if (row === undefined) return undefined;
  const [, type = '', key = '', variable = '', ...usual] = row.split(' ');
  const inEnvironment = env[variable === '=' ? `ANSIBLE_${name.replace(/^(?:DEFAULT|ANSIBLE)_/, '')}` : variable];
  const config = inEnvironment === undefined ? readConfigFile(env, cwd, () => {}) : undefined;
  const inFile = config?.entries.get(key.includes('.') ? key : `defaults.${key}`);
  const text = inEnvironment ?? inFile?.text ?? (usual.join(' ') || undefined);
  const context = { cwd, env: { ...env, ANSIBLE_HOME: home }, folder: config && inFile ? dirname(config.path) : cwd };
  return (text === undefined ? undefined : READERS[type]?.(text, context)) ?? null;
}

function rows(): string[] {
  const colours = COLOURS.split(/,\s+/).map((entry) => {
    const [what = '', ...colour] = entry.split(' ');
    return `COLOR_${what} text colors.${what.toLowerCase()} = ${colour.join(' ')}`;
  });
  const pluginPaths = PLUGIN_KINDS.split(' ').map((kind) => {
    const name = `${/become|doc_fragment/.test(kind) ? '' : 'DEFAULT_'}${kind.toUpperCase()}_PLUGIN_PATH`;
    const folder = `plugins/${kind}${kind === 'doc_fragment' ? 's' : ''}`;
    return `${name} paths ${kind}_plugins ANSIBLE_${kind.toUpperCase()}_PLUGINS $ANSIBLE_HOME/${folder}:/usr/share/ansible/${folder}`;
  });
  return [...OTHERS.split('\n'), ...colours, ...pluginPaths];
}
