import { UserError } from '../../../errors/user-error.js';
import { contentOf, inspectFile } from '../../../host/files/inspect.js';
import { toText } from '../../../values/print.js';
import type { Value } from '../../../values/value.js';
import { rule } from '../../argument-rules.js';
import { arg, toDict, toList } from '../../arguments.js';
import { ModuleFailure } from '../../module.js';
import { FILE_ATTRIBUTE_ARGUMENTS, planAttributes } from '../attributes.js';
import { diffFields, editDiff } from '../content-diff.js';
import { UTF8 } from '../../../values/encoding.js';
import { withFailureFields } from '../failure.js';
import { inspectedFields, pathFields } from '../path-fields.js';
import { writeChange, type ContentOptions } from '../plan-content.js';
import { missingFile } from './edited-file.js';
import { defineEdit } from './in-turn.js';
import { editIni, type IniRequest } from './ini-edit.js';

export const iniFile = defineEdit({
  name: 'community.general.ini_file',
  args: {
    ...FILE_ATTRIBUTE_ARGUMENTS,
    path: arg.path().alias('dest'),
    state: arg.oneOf('absent', 'present').default('present'),
    section: arg.string().default(''),
    section_has_values: arg.list(arg.custom('option with values', toSectionMark)).default([]),
    option: arg.string().default(''),
    value: arg.string().optional(),
    values: arg.list(arg.string()).optional(),
    exclusive: arg.boolean().default(true),
    allow_no_value: arg.boolean().default(false),
    no_extra_spaces: arg.boolean().default(false),
    ignore_spaces: arg.boolean().default(false),
    modify_inactive_option: arg.boolean().default(true),
    create: arg.boolean().default(true),
    follow: arg.boolean().default(false),
    backup: arg.boolean().default(false),
  },
  rules: [rule.exclusive('value', 'values')],

  inspect: (args, reader) => inspectFile(reader, args.path, { follow: true, content: true, wanted: args }),

  plan(args, file, task) {
    const { path } = args;
    const values = [...new Set(args.value === undefined ? args.values : [args.value])];
    if (args.state === 'present' && !args.allow_no_value && values.length === 0) {
      throw new ModuleFailure("Parameter 'value(s)' must be defined if state=present and allow_no_value=False.");
    }
    const content = contentOf(file);
    if (!content && !args.create) throw missingFile(`Destination ${path} does not exist!`);
    const old = content && UTF8.decode(content);
    const edit = editIni(old ?? '', { ...args, values, sectionHas: args.section_has_values });
    const text = edit.text ?? (task.reapply ? old : undefined);

    const target = args.follow ? file : { ...file, path };
    const diff = editDiff(`${path} (content)`, old ?? '', text ?? old ?? '', task.wantsDiff);
    const options: ContentOptions = {
      ...args,
      makeParents: true,
      diff: () => diff,
      result: ({ status, backupFile }) => ({ ...pathFields(status), backup_file: backupFile }),
    };
    const changes =
      text === undefined
        ? planAttributes(file, args, { diff: () => undefined, result: pathFields })
        : [writeChange(target, UTF8.encode(text), options, task)];
    return {
      result: { msg: edit.message, path, diff: diffFields(diff), ...inspectedFields(file) },
      changes: changes.map((change) => withFailureFields(change)),
      managedFiles: [target.path],
    };
  },
});

function toSectionMark(given: Value): IniRequest['sectionHas'][number] {
  const fields = toDict(given);
  const unknown = [...fields.keys()].find((key) => !['option', 'value', 'values'].includes(toText(key)));
  if (unknown !== undefined) throw new UserError(`has an unknown key: ${toText(unknown)}`);
  const [option = null, value = null, values = null] = ['option', 'value', 'values'].map((key) => fields.get(key));
  if (option === null) throw new UserError('needs an option in each item');
  if (value !== null && values !== null) throw new UserError('takes value or values in an item, not both');
  return {
    option: toText(option),
    values: (value === null ? toList(values ?? []) : [value]).map((item) => toText(item)),
  };
}
