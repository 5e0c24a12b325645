import { optional, setting, type SettingDefinition } from '../definition.js';
import { integer, list, path, searchPath, string } from '../setting-types.js';

function pluginPath(kind: string): SettingDefinition<readonly string[]> {
  return setting(searchPath, `$ANSIBLE_HOME/plugins/${kind}:/usr/share/ansible/plugins/${kind}`, {
    keys: [`defaults.${kind}_plugins`],
    variables: [`ANSIBLE_${kind.toUpperCase()}_PLUGINS`],
    ansibleName: `DEFAULT_${kind.toUpperCase()}_PLUGIN_PATH`,
    meaning: `Where your own ${kind} plugins are looked for.`,
  });
}

export const PLUGIN_SETTINGS = {
  actionPlugins: pluginPath('action'),
  cachePlugins: pluginPath('cache'),
  callbackPlugins: pluginPath('callback'),
  filterPlugins: pluginPath('filter'),
  inventoryPlugins: pluginPath('inventory'),
  lookupPlugins: pluginPath('lookup'),
  testPlugins: pluginPath('test'),
  varsPlugins: pluginPath('vars'),
  callbacksEnabled: setting(list, '', {
    keys: ['defaults.callbacks_enabled'],
    variables: ['ANSIBLE_CALLBACKS_ENABLED'],
    ansibleName: 'CALLBACKS_ENABLED',
    meaning: 'Callbacks to run, of those that have to be enabled.',
  }),
  callbackWhitelist: setting(list, '', {
    keys: ['defaults.callback_whitelist'],
    variables: ['ANSIBLE_CALLBACK_WHITELIST'],
    meaning: 'The older name of `callbacks_enabled`. It counts only with ansible-core 2.14.',
  }),
  varsPluginsEnabled: setting(list, 'host_group_vars', {
    keys: ['defaults.vars_plugins_enabled'],
    variables: ['ANSIBLE_VARS_ENABLED'],
    ansibleName: 'VARIABLE_PLUGINS_ENABLED',
    meaning: 'Vars plugins to run, lowest precedence first.',
  }),
  factCaching: setting(string, 'memory', {
    keys: ['defaults.fact_caching'],
    variables: ['ANSIBLE_CACHE_PLUGIN'],
    ansibleName: 'CACHE_PLUGIN',
    meaning: 'Where facts are kept between runs: nowhere (`memory`), in `jsonfile`, or by a cache plugin.',
  }),
  factCachingConnection: optional(path, {
    keys: ['defaults.fact_caching_connection'],
    variables: ['ANSIBLE_CACHE_PLUGIN_CONNECTION'],
    meaning: 'The directory of `jsonfile`. A cache plugin reads it in its own way.',
  }),
  factCachingPrefix: optional(string, {
    keys: ['defaults.fact_caching_prefix'],
    variables: ['ANSIBLE_CACHE_PLUGIN_PREFIX'],
    meaning: 'Text in front of the name of each file or key in the fact cache.',
  }),
  factCachingTimeout: setting(integer, '86400', {
    keys: ['defaults.fact_caching_timeout'],
    variables: ['ANSIBLE_CACHE_PLUGIN_TIMEOUT'],
    ansibleName: 'CACHE_PLUGIN_TIMEOUT',
    meaning: 'Seconds for which cached facts count. 0 is no limit.',
  }),
};
