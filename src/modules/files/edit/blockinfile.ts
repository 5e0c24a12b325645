import { UTF8 } from '../../../values/encoding.js';
import { rule } from '../../argument-rules.js';
import { arg } from '../../arguments.js';
import { placeBlock, type BlockRequest } from './block-edit.js';
import { EDIT_ARGUMENTS, inspectEdited, missingFile, planEdit, type Edit } from './edited-file.js';
import { defineEdit } from './in-turn.js';

export const blockinfile = defineEdit({
  name: 'ansible.builtin.blockinfile',
  args: {
    ...EDIT_ARGUMENTS,
    state: arg.oneOf('absent', 'present').default('present'),
    block: arg.string().alias('content').default(''),
    marker: arg.string().default('# {mark} ANSIBLE MANAGED BLOCK'),
    marker_begin: arg.string().default('BEGIN'),
    marker_end: arg.string().default('END'),
    insertafter: arg.string().optional(),
    insertbefore: arg.string().optional(),
    prepend_newline: arg.boolean().default(false),
    append_newline: arg.boolean().default(false),
    create: arg.boolean().default(false),
  },
  rules: [rule.exclusive('insertbefore', 'insertafter')],

  inspect: inspectEdited,

  plan(args, edited, task) {
    if (!edited.content) {
      if (!args.create) throw missingFile(`Path ${args.path} does not exist !`);
      if (args.state === 'absent') return { result: { msg: `File ${args.path} not present` }, changes: [] };
    }
    const style = { backupKey: 'backup_file', showsAttributes: true };
    return planEdit(edited, editBlock(edited.content && UTF8.decode(edited.content), args), args, style, task);
  },
});

function editBlock(old: string | undefined, request: BlockRequest): Edit {
  const text = placeBlock(old ?? '', request);
  if (text === old) return { content: undefined, message: '' };
  const content = [UTF8.encode(text)];
  if (old === undefined) return { content, message: 'File created' };
  return { content, message: request.state === 'absent' || request.block === '' ? 'Block removed' : 'Block inserted' };
}
