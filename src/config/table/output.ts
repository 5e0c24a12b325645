import { optional, setting } from '../definition.js';
import { boolean, integer, oneOf, path, pathList, string } from '../setting-types.js';

export const OUTPUT_SETTINGS = {
  stdoutCallback: setting(string, 'default', {
    keys: ['defaults.stdout_callback'],
    variables: ['ANSIBLE_STDOUT_CALLBACK'],
    ansibleName: 'DEFAULT_STDOUT_CALLBACK',
    meaning:
      'The callback that prints the run. Any but `default`, `minimal`, `oneline` and `awx_display` is a Python plugin.',
  }),
  verbosity: setting(integer, '0', {
    flag: '--verbose',
    keys: ['defaults.verbosity'],
    variables: ['ANSIBLE_VERBOSITY'],
    ansibleName: 'DEFAULT_VERBOSITY',
    meaning: 'How much to print.',
  }),
  displaySkippedHosts: setting(boolean, 'true', {
    keys: ['defaults.display_skipped_hosts'],
    variables: ['ANSIBLE_DISPLAY_SKIPPED_HOSTS'],
    ansibleName: 'DISPLAY_SKIPPED_HOSTS',
    meaning: 'Prints skipped results.',
  }),
  displayOkHosts: setting(boolean, 'true', {
    keys: ['defaults.display_ok_hosts'],
    variables: ['ANSIBLE_DISPLAY_OK_HOSTS'],
    meaning: 'Prints unchanged results.',
  }),
  displayFailedStderr: setting(boolean, 'false', {
    keys: ['defaults.display_failed_stderr'],
    variables: ['ANSIBLE_DISPLAY_FAILED_STDERR'],
    meaning: 'Prints failures on stderr.',
  }),
  checkModeMarkers: setting(boolean, 'false', {
    keys: ['defaults.check_mode_markers'],
    variables: ['ANSIBLE_CHECK_MODE_MARKERS'],
    meaning: 'Marks banners in check mode.',
  }),
  showCustomStats: setting(boolean, 'false', {
    keys: ['defaults.show_custom_stats'],
    variables: ['ANSIBLE_SHOW_CUSTOM_STATS'],
    ansibleName: 'SHOW_CUSTOM_STATS',
    meaning: 'Prints what `set_stats` set.',
  }),
  showPerHostStart: setting(boolean, 'false', {
    keys: ['defaults.show_per_host_start'],
    variables: ['ANSIBLE_SHOW_PER_HOST_START'],
    meaning: 'Prints a line when a task starts on a host.',
  }),
  showTaskPathOnFailure: setting(boolean, 'false', {
    keys: ['defaults.show_task_path_on_failure'],
    variables: ['ANSIBLE_SHOW_TASK_PATH_ON_FAILURE'],
    meaning: 'Prints the file and line of a failed task.',
  }),
  callbackResultFormat: setting(oneOf('json', 'yaml'), 'json', {
    keys: ['defaults.callback_result_format'],
    variables: ['ANSIBLE_CALLBACK_RESULT_FORMAT'],
    meaning: 'Format of printed results.',
  }),
  diffAlways: setting(boolean, 'false', {
    keys: ['diff.always'],
    variables: ['ANSIBLE_DIFF_ALWAYS'],
    ansibleName: 'DIFF_ALWAYS',
    meaning: 'Acts as if `--diff` were given.',
  }),
  diffContext: setting(integer, '3', {
    keys: ['diff.context'],
    variables: ['ANSIBLE_DIFF_CONTEXT'],
    ansibleName: 'DIFF_CONTEXT',
    meaning: 'Unchanged lines around each change.',
  }),
  maxDiffSize: setting(integer, '104448', {
    keys: ['defaults.max_diff_size'],
    variables: ['ANSIBLE_MAX_DIFF_SIZE'],
    ansibleName: 'MAX_FILE_SIZE_FOR_DIFF',
    meaning: 'Bytes in the largest file that `copy` and `template` show a diff of. 0 is no limit.',
  }),
  forceColor: setting(boolean, 'false', {
    keys: ['defaults.force_color'],
    variables: ['ANSIBLE_FORCE_COLOR'],
    ansibleName: 'ANSIBLE_FORCE_COLOR',
    meaning: 'Uses colour even without a terminal.',
  }),
  nocolor: setting(boolean, 'false', {
    keys: ['defaults.nocolor'],
    variables: ['ANSIBLE_NOCOLOR', 'NO_COLOR'],
    ansibleName: 'ANSIBLE_NOCOLOR',
    meaning: 'Uses no colour.',
  }),
  showSecrets: setting(boolean, 'false', {
    flag: '--show-secrets',
    keys: ['conn3x.show_secrets'],
    variables: ['CONN3X_SHOW_SECRETS'],
    meaning: 'Does not mask text that came from a vault.',
  }),
  logPath: optional(path, {
    keys: ['defaults.log_path'],
    variables: ['ANSIBLE_LOG_PATH'],
    ansibleName: 'DEFAULT_LOG_PATH',
    meaning: 'Appends all that is printed to this file.',
  }),
  eventsFile: optional(path, {
    flag: '--events',
    keys: ['conn3x.events'],
    variables: ['CONN3X_EVENTS'],
    meaning: 'Writes each run to this file as JSON lines.',
  }),
  reportFiles: setting(pathList, '', {
    flag: '--report',
    keys: ['conn3x.report'],
    variables: ['CONN3X_REPORT'],
    meaning: 'Writes a report of each run to these `.html`, `.md` or `.xml` files.',
  }),
  noTargetSyslog: setting(boolean, 'false', {
    keys: ['defaults.no_target_syslog'],
    variables: ['ANSIBLE_NO_TARGET_SYSLOG'],
    ansibleName: 'DEFAULT_NO_TARGET_SYSLOG',
    meaning: "Writes no line to a host's log when it is changed.",
  }),
  syslogFacility: setting(string, 'LOG_USER', {
    keys: ['defaults.syslog_facility'],
    variables: ['ANSIBLE_SYSLOG_FACILITY'],
    ansibleName: 'DEFAULT_SYSLOG_FACILITY',
    meaning: 'The syslog facility of those lines.',
  }),
  binAnsibleCallbacks: setting(boolean, 'false', {
    keys: ['defaults.bin_ansible_callbacks'],
    variables: ['ANSIBLE_LOAD_CALLBACK_PLUGINS'],
    ansibleName: 'DEFAULT_LOAD_CALLBACK_PLUGINS',
    meaning: 'Makes `conn3x` use the same callbacks as `conn3x-playbook`.',
  }),
  moduleName: setting(string, 'command', {
    keys: ['defaults.module_name'],
    variables: [],
    ansibleName: 'DEFAULT_MODULE_NAME',
    meaning: 'The module that `conn3x` runs without `-m`.',
  }),
  moduleArgs: optional(string, {
    keys: ['defaults.module_args'],
    variables: ['ANSIBLE_MODULE_ARGS'],
    ansibleName: 'DEFAULT_MODULE_ARGS',
    meaning: 'The arguments that `conn3x` gives it without `-a`.',
  }),
  playbookDir: optional(path, {
    flag: '--playbook-dir',
    keys: ['defaults.playbook_dir'],
    variables: ['ANSIBLE_PLAYBOOK_DIR'],
    ansibleName: 'PLAYBOOK_DIR',
    meaning: 'Where `conn3x` and `conn3x-inventory` look for `group_vars`, `host_vars` and roles.',
  }),
  inventoryExport: setting(boolean, 'false', {
    flag: '--export',
    keys: ['inventory.export'],
    variables: ['ANSIBLE_INVENTORY_EXPORT'],
    ansibleName: 'INVENTORY_EXPORT',
    meaning: 'Makes `conn3x-inventory` list variables under their groups.',
  }),
};
