import { arg } from '../arguments.js';
import { defineModule } from '../module.js';
import { usersShell } from '../target-variable.js';
import { streamResult } from './stream-result.js';
import { splitWords } from './words.js';

export const raw = defineModule({
  name: 'ansible.builtin.raw',
  args: { _raw_params: arg.string().default(''), executable: arg.string().optional() },
  isAction: () => true,

  inspect: () => undefined,

  plan({ _raw_params: text, executable }, _state, task) {
    const words = [...splitWords(executable || usersShell(task)), '-c', text];
    return {
      result: {},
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
