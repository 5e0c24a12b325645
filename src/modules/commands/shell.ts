import { quote } from '../../host/script.js';
import { defineModule } from '../module.js';
import { usersShell } from '../target-variable.js';
import { isGuarded } from './guard.js';
import { inspectGuards, NO_COMMAND, planProgram, PROGRAM_ARGUMENTS, PROGRAM_RULES } from './program.js';

export const shell = defineModule({
  name: 'ansible.builtin.shell',
  args: PROGRAM_ARGUMENTS,
  rules: PROGRAM_RULES,
  startsJobs: true,
  isAction: (args) => !isGuarded(args),

  inspect: inspectGuards,

  plan(args, guard, task) {
    const text = args.argv?.map(quote).join(' ') ?? args._raw_params ?? args.cmd ?? '';
    if (text.trim() === '') return NO_COMMAND;
    const executable = args.executable || usersShell(task);
    const words = [executable, '-c', text];
    return planProgram({ words, command: words, shown: args.argv ?? text }, args, guard, task);
  },
});
