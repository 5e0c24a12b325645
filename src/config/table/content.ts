import { coreVersion } from '../core-version.js';
import { optional, setting } from '../definition.js';
import { boolean, oneOf, path, searchPath, string } from '../setting-types.js';

export const CONTENT_SETTINGS = {
  home: setting(path, '~/.ansible', {
    keys: ['defaults.home'],
    variables: ['ANSIBLE_HOME'],
    ansibleName: 'ANSIBLE_HOME',
    meaning: 'Where the default role, collection and module paths start.',
  }),
  rolesPath: setting(searchPath, '$ANSIBLE_HOME/roles:/usr/share/ansible/roles:/etc/ansible/roles', {
    keys: ['defaults.roles_path'],
    variables: ['ANSIBLE_ROLES_PATH'],
    ansibleName: 'DEFAULT_ROLES_PATH',
    meaning: 'Where roles are looked for.',
  }),
  collectionsPath: setting(searchPath, '$ANSIBLE_HOME/collections:/usr/share/ansible/collections', {
    keys: ['defaults.collections_paths', 'defaults.collections_path'],
    variables: ['ANSIBLE_COLLECTIONS_PATHS', 'ANSIBLE_COLLECTIONS_PATH'],
    ansibleName: 'COLLECTIONS_PATHS',
    meaning: 'Where collections are looked for.',
  }),
  library: setting(searchPath, '$ANSIBLE_HOME/plugins/modules:/usr/share/ansible/plugins/modules', {
    flag: '--module-path',
    keys: ['defaults.library'],
    variables: ['ANSIBLE_LIBRARY'],
    ansibleName: 'DEFAULT_MODULE_PATH',
    meaning: 'Where your own modules are looked for.',
  }),
  moduleUtils: setting(searchPath, '$ANSIBLE_HOME/plugins/module_utils:/usr/share/ansible/plugins/module_utils', {
    keys: ['defaults.module_utils'],
    variables: ['ANSIBLE_MODULE_UTILS'],
    ansibleName: 'DEFAULT_MODULE_UTILS_PATH',
    meaning: 'Where the Python code that your own modules share is looked for.',
  }),
  ansibleCore: optional(path, {
    keys: ['conn3x.ansible_core'],
    variables: ['CONN3X_ANSIBLE_CORE'],
    meaning: 'The `ansible` package that Python modules build on. By default that of the `ansible-playbook` on `PATH`.',
  }),
  ansibleVersion: optional(coreVersion, {
    keys: ['conn3x.ansible_version'],
    variables: ['CONN3X_ANSIBLE_VERSION'],
    meaning: 'The version of ansible-core to follow. By default that on the controller, and with none 2.20.3.',
  }),
  allowBrokenConditionals: optional(boolean, {
    keys: ['defaults.allow_broken_conditionals'],
    variables: ['ANSIBLE_ALLOW_BROKEN_CONDITIONALS'],
    ansibleName: 'ALLOW_BROKEN_CONDITIONALS',
    meaning:
      'Whether a condition may give something other than a boolean. Unset, only text such as `false` or `no` fails.',
  }),
  strictConditions: setting(boolean, 'false', {
    keys: ['conn3x.strict_conditions'],
    variables: ['CONN3X_STRICT_CONDITIONS'],
    meaning: 'A condition that the followed version of ansible-core would refuse is an error, not a warning.',
  }),
  interpreterPython: setting(string, 'auto', {
    keys: ['defaults.interpreter_python'],
    variables: ['ANSIBLE_PYTHON_INTERPRETER'],
    ansibleName: 'INTERPRETER_PYTHON',
    meaning: "The host's Python, for modules that need one.",
  }),
  duplicateDictKey: setting(oneOf('warn', 'error', 'ignore'), 'warn', {
    keys: ['defaults.duplicate_dict_key'],
    variables: ['ANSIBLE_DUPLICATE_YAML_DICT_KEY'],
    ansibleName: 'DUPLICATE_YAML_DICT_KEY',
    meaning: 'What a repeated key in YAML causes.',
  }),
  hashBehaviour: setting(oneOf('replace', 'merge'), 'replace', {
    keys: ['defaults.hash_behaviour'],
    variables: ['ANSIBLE_HASH_BEHAVIOUR'],
    ansibleName: 'DEFAULT_HASH_BEHAVIOUR',
    meaning: 'Whether a dict replaces one of lower precedence or is merged into it.',
  }),
  privateRoleVars: optional(boolean, {
    keys: ['defaults.private_role_vars'],
    variables: ['ANSIBLE_PRIVATE_ROLE_VARS'],
    ansibleName: 'DEFAULT_PRIVATE_ROLE_VARS',
    meaning: "True keeps a role's variables from the rest of the play. False also shares those of `include_role`.",
  }),
  ansibleManaged: setting(string, 'Ansible managed', {
    keys: ['defaults.ansible_managed'],
    variables: [],
    ansibleName: 'DEFAULT_MANAGED_STR',
    meaning:
      'The value of `ansible_managed` in templates. It may hold `{file}`, `{host}`, `{uid}` and `%` codes for dates.',
  }),
  jinja2Native: setting(boolean, 'false', {
    keys: ['defaults.jinja2_native'],
    variables: ['ANSIBLE_JINJA2_NATIVE'],
    ansibleName: 'DEFAULT_JINJA2_NATIVE',
    meaning: 'When ansible-core 2.18 or earlier is followed, templates keep the types of their values.',
  }),
  jinja2Extensions: setting(string, '', {
    keys: ['defaults.jinja2_extensions'],
    variables: ['ANSIBLE_JINJA2_EXTENSIONS'],
    ansibleName: 'DEFAULT_JINJA2_EXTENSIONS',
    meaning: '`jinja2.ext.do` allows the tag `do`, and `jinja2.ext.loopcontrols` allows `break` and `continue`.',
  }),
  gathering: setting(oneOf('implicit', 'explicit', 'smart'), 'implicit', {
    keys: ['defaults.gathering'],
    variables: ['ANSIBLE_GATHERING'],
    ansibleName: 'DEFAULT_GATHERING',
    meaning: 'When plays gather facts.',
  }),
  injectFactsAsVars: setting(boolean, 'true', {
    keys: ['defaults.inject_facts_as_vars'],
    variables: ['ANSIBLE_INJECT_FACT_VARS'],
    ansibleName: 'INJECT_FACTS_AS_VARS',
    meaning: 'Facts are also variables named `ansible_*`.',
  }),
};
