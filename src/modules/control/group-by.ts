import { toText } from '../../values/print.js';
import { arg } from '../arguments.js';
import { defineModule } from '../module.js';

export const groupBy = defineModule({
  name: 'ansible.builtin.group_by',
  args: {
    key: arg.string(),
    parents: arg.custom('list of string', (value) => [value].flat().map(toText)).default(['all']),
  },

  inspect: () => undefined,

  plan(args) {
    const group = withoutSpaces(args.key);
    const parents = args.parents.map(withoutSpaces);
    return {
      result: { add_group: group, parent_groups: parents },
      changes: [],
      effects: [{ kind: 'group-by', group, parents }],
    };
  },
});

function withoutSpaces(name: string): string {
  return name.replaceAll(' ', '-');
}
