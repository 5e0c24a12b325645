import { rule } from '../../argument-rules.js';
import { arg } from '../../arguments.js';
import { ModuleFailure } from '../../module.js';
import { EDIT_ARGUMENTS, inspectEdited, missingFile, planEdit } from './edited-file.js';
import { defineEdit } from './in-turn.js';
import { ensureLine, removeLines, type LineRequest } from './line-edit.js';

export const lineinfile = defineEdit({
  name: 'ansible.builtin.lineinfile',
  args: {
    ...EDIT_ARGUMENTS,
    state: arg.oneOf('absent', 'present').default('present'),
    line: arg.string().alias('value').optional(),
    regexp: arg.string().alias('regex').optional(),
    search_string: arg.string().optional(),
    insertafter: arg.string().optional(),
    insertbefore: arg.string().optional(),
    backrefs: arg.boolean().default(false),
    firstmatch: arg.boolean().default(false),
    create: arg.boolean().default(false),
  },
  rules: [
    rule.exclusive('insertbefore', 'insertafter'),
    rule.exclusive('regexp', 'search_string'),
    rule.exclusive('backrefs', 'search_string'),
  ],

  inspect: inspectEdited,

  plan(args, edited, task) {
    const { path, line, regexp, search_string } = args;
    const style = { backupKey: 'backup', showsAttributes: true };
    const warnings = emptyPatternWarnings(args);
    if (args.state === 'absent') {
      if ((line ?? regexp ?? search_string) === undefined) {
        throw new ModuleFailure('one of line, search_string, or regexp is required with state=absent');
      }
      if (edited.content === undefined) return { result: { msg: 'file not present' }, changes: [], warnings };
      const edit = removeLines(edited.content, args);
      const fields = { backup: '', found: BigInt(edit.found) };
      return { ...planEdit(edited, edit, args, { ...style, fields }, task), warnings };
    }
    if (args.backrefs && regexp === undefined) throw new ModuleFailure('regexp is required with backrefs=true');
    if (line === undefined) throw new ModuleFailure('line is required with state=present');
    if (edited.content === undefined && !args.create) throw missingFile(`Destination ${path} does not exist !`);
    const edit = ensureLine(edited.content ?? Buffer.alloc(0), line, args);
    return { ...planEdit(edited, edit, args, { ...style, fields: { backup: '' } }, task), warnings };
  },
});

function emptyPatternWarnings({ regexp, search_string }: LineRequest): string[] {
  if (regexp !== '' && search_string !== '') return [];
  const name = regexp === '' ? 'regular expression' : 'search string';
  return [`The ${name} is an empty string, which will match every line in the file.`];
}
