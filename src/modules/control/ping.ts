import { sh } from '../../host/script.js';
import { arg } from '../arguments.js';
import { defineModule, ModuleFailure } from '../module.js';

export const ping = defineModule({
  name: 'ansible.builtin.ping',
  args: { data: arg.string().default('pong') },

  inspect: (_args, reader) => reader.query(sh`:`),

  plan({ data }) {
    // The manual offers this word as a way to see a module fail.
    if (data === 'crash') throw new ModuleFailure('Module failed: boom');
    return { result: { ping: data }, changes: [] };
  },
});
