import { arg } from '../arguments.js';
import { defineModule } from '../module.js';
import { usersShell } from '../target-variable.js';
import { streamResult } from './stream-result.js';
import { splitWords } from '../../values/shell-words.js';

// The `key=value` words that are taken out of any command line. Ansible's `raw` then drops them.
const UNUSED = ['chdir', 'creates', 'removes', 'warn', 'stdin', 'stdin_add_newline', 'strip_empty_ends'];

export const raw = defineModule({
  name: 'ansible.builtin.raw',
  args: {
    _raw_params: arg.string().default(''),
    executable: arg.string().optional(),
    ...Object.fromEntries(UNUSED.map((name) => [name, arg.value().optional()])),
  },
  isAction: () => true,

  inspect: () => undefined,

  plan({ _raw_params: text, executable, ...others }, _state, task) {
    const words = [...splitWords(executable || usersShell(task)), '-c', text];
    return {
      result: {},
      warnings: Object.entries(others)
        .filter(([, value]) => value !== undefined)
        .map(([name]) => `raw has no argument ${name}, and runs without it`),
      changes: [
        {
          summary: 'run the command',
          opaque: true,
          apply: async (writer) => streamResult(await writer.run(words, { usersCommand: true })),
        },
      ],
    };
  },
});
