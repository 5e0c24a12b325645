import { arg } from '../arguments.js';
import { defineModule } from '../module.js';
import { withExpansion } from './expansion.js';
import { isGuarded } from './guard.js';
import { inspectGuards, NO_COMMAND, planProgram, PROGRAM_ARGUMENTS, PROGRAM_RULES } from './program.js';
import { splitWords } from '../../values/shell-words.js';

export const command = defineModule({
  name: 'ansible.builtin.command',
  args: { ...PROGRAM_ARGUMENTS, expand_argument_vars: arg.boolean().default(true) },
  rules: PROGRAM_RULES,
  startsJobs: true,
  isAction: (args) => !isGuarded(args),

  inspect: (args, reader, task) => inspectGuards(args, reader, task),

  plan(args, guard, task) {
    const words = args.argv ?? splitWords(args._raw_params ?? args.cmd ?? '');
    if (words.length === 0) return NO_COMMAND;
    const program = { words, shown: words, command: args.expand_argument_vars ? withExpansion(words) : words };
    return {
      ...planProgram(program, args, guard, task),
      warnings: args.executable
        ? [`'executable' is no longer supported with the 'command' module. Not using '${args.executable}'.`]
        : [],
    };
  },
});
