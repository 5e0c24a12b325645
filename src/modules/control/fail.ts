import { arg } from '../arguments.js';
import { defineModule } from '../module.js';

export const fail = defineModule({
  name: 'ansible.builtin.fail',
  args: { msg: arg.value().keepNone().default('Failed as requested from task') },
  isAction: () => true,
  inspect: () => undefined,
  plan: ({ msg }) => ({ result: { failed: true, msg }, changes: [] }),
});
