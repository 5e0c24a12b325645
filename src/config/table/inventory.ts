import { setting } from '../definition.js';
import { boolean, list, oneOf, pathList } from '../setting-types.js';

export const INVENTORY_SETTINGS = {
  inventory: setting(pathList, '/etc/ansible/hosts', {
    flag: '--inventory',
    keys: ['defaults.inventory'],
    variables: ['ANSIBLE_INVENTORY'],
    ansibleName: 'DEFAULT_HOST_LIST',
    meaning: 'Inventory sources.',
  }),
  enablePlugins: setting(list, 'host_list,script,auto,yaml,ini,toml', {
    keys: ['inventory.enable_plugins'],
    variables: ['ANSIBLE_INVENTORY_ENABLED'],
    ansibleName: 'INVENTORY_ENABLED',
    meaning: 'Inventory formats to try, in order.',
  }),
  inventoryIgnoreExtensions: setting(list, '.pyc,.pyo,.swp,.bak,~,.rpm,.md,.txt,.rst,.orig,.cfg,.retry', {
    keys: ['defaults.inventory_ignore_extensions', 'inventory.ignore_extensions'],
    variables: ['ANSIBLE_INVENTORY_IGNORE'],
    ansibleName: 'INVENTORY_IGNORE_EXTS',
    meaning: 'Endings of files to ignore in an inventory directory.',
  }),
  inventoryIgnorePatterns: setting(list, '', {
    keys: ['defaults.inventory_ignore_patterns', 'inventory.ignore_patterns'],
    variables: ['ANSIBLE_INVENTORY_IGNORE_REGEX'],
    ansibleName: 'INVENTORY_IGNORE_PATTERNS',
    meaning: 'Regexes of files to ignore in an inventory directory.',
  }),
  yamlValidExtensions: setting(list, '.yml,.yaml,.json', {
    keys: ['defaults.yaml_valid_extensions'],
    variables: ['ANSIBLE_YAML_FILENAME_EXT'],
    ansibleName: 'YAML_FILENAME_EXTENSIONS',
    meaning: 'Endings of YAML inventories, `group_vars` and `host_vars`.',
  }),
  alwaysShowStderr: setting(boolean, 'true', {
    keys: ['inventory_plugin_script.always_show_stderr'],
    variables: ['ANSIBLE_INVENTORY_PLUGIN_SCRIPT_STDERR'],
    meaning: 'Shows what an inventory script wrote to stderr, even if it succeeded.',
  }),
  anyUnparsedIsFailed: setting(boolean, 'false', {
    keys: ['inventory.any_unparsed_is_failed'],
    variables: ['ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED'],
    ansibleName: 'INVENTORY_ANY_UNPARSED_IS_FAILED',
    meaning: 'One source that cannot be read ends the run.',
  }),
  unparsedIsFailed: setting(boolean, 'false', {
    keys: ['inventory.unparsed_is_failed'],
    variables: ['ANSIBLE_INVENTORY_UNPARSED_FAILED'],
    ansibleName: 'INVENTORY_UNPARSED_IS_FAILED',
    meaning: 'The run ends if no source can be read.',
  }),
  inventoryUnparsedWarning: setting(boolean, 'true', {
    keys: ['inventory.inventory_unparsed_warning'],
    variables: ['ANSIBLE_INVENTORY_UNPARSED_WARNING'],
    ansibleName: 'INVENTORY_UNPARSED_WARNING',
    meaning: 'Warns if no source can be read.',
  }),
  localhostWarning: setting(boolean, 'true', {
    keys: ['defaults.localhost_warning'],
    variables: ['ANSIBLE_LOCALHOST_WARNING'],
    ansibleName: 'LOCALHOST_WARNING',
    meaning: 'Warns if the inventory has no hosts.',
  }),
  hostPatternMismatch: setting(oneOf('warning', 'error', 'ignore'), 'warning', {
    keys: ['inventory.host_pattern_mismatch'],
    variables: ['ANSIBLE_HOST_PATTERN_MISMATCH'],
    ansibleName: 'HOST_PATTERN_MISMATCH',
    meaning: 'What a pattern that matches nothing causes.',
  }),
  forceValidGroupNames: setting(oneOf('never', 'always', 'ignore', 'silently'), 'never', {
    keys: ['defaults.force_valid_group_names'],
    variables: ['ANSIBLE_TRANSFORM_INVALID_GROUP_CHARS'],
    ansibleName: 'TRANSFORM_INVALID_GROUP_CHARS',
    meaning: 'Whether invalid characters in group names become `_`.',
  }),
  precedence: setting(
    list,
    'all_inventory,groups_inventory,all_plugins_inventory,all_plugins_play,groups_plugins_inventory,groups_plugins_play',
    {
      keys: ['defaults.precedence'],
      variables: ['ANSIBLE_PRECEDENCE'],
      ansibleName: 'VARIABLE_PRECEDENCE',
      meaning: 'Order of the sources of group variables, lowest first.',
    },
  ),
};
