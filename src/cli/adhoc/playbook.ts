import type { Settings } from '../../config/settings.js';
import { attemptOr } from '../../errors/attempt.js';
import type { SourceFile } from '../../errors/position.js';
import { fromJson, toJson } from '../../values/json.js';
import { dict, isDict, type Dict } from '../../values/value.js';
import { OptionsError } from '../main.js';
import type { AdHocCommandLine } from './flags.js';

const BUILT_IN = /^ansible\.(builtin|legacy)\./;
const NEED_ARGUMENTS = new Set(['command', 'shell', 'raw', 'script']);

/** The playbook of one task that an ad hoc command stands for. No error quotes it, since `-a` may hold a secret. */
export function adHocPlaybook(pattern: string, line: AdHocCommandLine, settings: Settings): SourceFile {
  const module = moduleOf(line, settings);
  const args = line.last('args') ?? settings.moduleArgs ?? '';
  refuseUnfit(module, args, pattern);
  const seconds = (flag: 'background' | 'poll' | 'task-timeout'): bigint | undefined => {
    const number = line.wholeNumber(flag, 0);
    return number === undefined ? undefined : BigInt(number);
  };
  const mapping = jsonMapping(args);
  const task = dict({
    action: mapping ? module : `${module} ${args}`,
    args: mapping,
    async: seconds('background'),
    poll: seconds('poll'),
    timeout: seconds('task-timeout'),
  });
  const play = dict({ name: 'Ansible Ad-Hoc', hosts: pattern, gather_facts: false, tasks: [task] });
  return { path: `<adhoc '${module}' task>`, text: toJson([play], { ensureAscii: false }), secret: true };
}

export function moduleOf(line: AdHocCommandLine, settings: Settings): string {
  return line.last('module-name') ?? settings.moduleName;
}

function refuseUnfit(module: string, args: string, pattern: string): void {
  const name = module.replace(BUILT_IN, '');
  if (!/^\S+$/.test(module)) {
    throw new OptionsError('-m takes the name of one module', { hint: 'its arguments go in -a' });
  }
  if (name === 'import_playbook') {
    throw new OptionsError(`'${module}' is not a valid action for ad-hoc commands`, { hint: 'use conn3x-playbook' });
  }
  if (NEED_ARGUMENTS.has(name) && args.trim() === '') {
    const hint = /\.ya?ml$/.test(pattern)
      ? 'conn3x-playbook runs playbooks'
      : 'give a command with -a, or a module with -m';
    throw new OptionsError(`No argument passed to ${module} module`, { hint });
  }
}

/** Text that only starts like JSON may be a template, or a group of shell commands. */
function jsonMapping(args: string): Dict | undefined {
  const value = args.trimStart().startsWith('{') ? attemptOr(null, () => fromJson(args)) : null;
  return isDict(value) ? value : undefined;
}
