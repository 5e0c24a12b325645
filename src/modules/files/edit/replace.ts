import { UserError } from '../../../errors/user-error.js';
import { UTF8 } from '../../../values/encoding.js';
import { compileHostPattern } from '../../../values/regex.js';
import { arg } from '../../arguments.js';
import { ModuleFailure } from '../../module.js';
import { EDIT_ARGUMENTS, inspectEdited, missingFile, planEdit, type Edit } from './edited-file.js';
import { defineEdit } from './in-turn.js';
import { withPlainLineEnds } from './lines.js';

export const replace = defineEdit({
  name: 'ansible.builtin.replace',
  args: {
    ...EDIT_ARGUMENTS,
    regexp: arg.string(),
    replace: arg.string().default(''),
    after: arg.string().default(''),
    before: arg.string().default(''),
  },

  inspect: inspectEdited,

  plan(args, edited, task) {
    if (!edited.content) throw missingFile(`Path ${args.path} does not exist !`);
    const text = UTF8.decode(edited.content);
    const section = findSection(withPlainLineEnds(text), args.after, args.before);
    if (!section) {
      const pattern = `${args.after}(?P<subsection>${sectionBody(args.after, args.before)})${args.before}`;
      const msg = `Pattern for before/after params did not match the given file: ${pattern}`;
      return { result: { msg, rc: 0n }, changes: [], managedFiles: [edited.file.path] };
    }
    const style = { backupKey: 'backup_file', showsAttributes: false, fields: { rc: 0n } };
    return planEdit(edited, replaceIn(text, section, args.regexp, args.replace), args, style, task);
  },
});

/** A part of the text as Python reads it, with LF for every line end. */
interface Section {
  readonly start: number;
  readonly text: string;
}

function sectionBody(after: string, before: string): string {
  return after && before ? '.*?' : '.*';
}

function findSection(text: string, after: string, before: string): Section | undefined {
  if (!after && !before) return { start: 0, text };
  // A match does not say where its groups are, but the length of the rest does.
  const source = `${after}(?=(?P<_rest>.*))(?P<subsection>${sectionBody(after, before)})${before}`;
  const pattern = compileHostPattern(source, { dotAll: true });
  // Without `after`, a search that fails would try the same again from every character.
  const groups = (after ? pattern.search(text) : pattern.match(text))?.groups;
  const [rest, section] = ['_rest', 'subsection'].map((name) => groups?.[pattern.groupNames.get(name) ?? -1]);
  return rest === undefined || section === undefined ? undefined : { start: text.length - rest.length, text: section };
}

/** Replaces each match in the original text, so that line ends outside the matches stay as they are. */
function replaceIn(original: string, section: Section, regexp: string, template: string): Edit {
  const pattern = compileHostPattern(regexp, { multiline: true });
  try {
    if (pattern.substitute(section.text, template).text === section.text) return { content: undefined, message: '' };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new ModuleFailure(`Unable to process replace due to error: ${error.message}`);
  }
  const matches = pattern.findAll(section.text);
  const offsetOf = originalOffsets(original);
  let text = '';
  let copied = 0;
  for (const found of matches) {
    const replacement = pattern.expand(found, template);
    if (replacement === found.text) continue;
    text += original.slice(copied, offsetOf(section.start + found.start)) + replacement;
    copied = offsetOf(section.start + found.end);
  }
  text += original.slice(copied);
  return text === original
    ? { content: undefined, message: '' }
    : { content: [UTF8.encode(text)], message: `${matches.length} replacements made` };
}

/** Maps rising offsets in the text that Python reads to offsets in the original, where CRLF is two characters. */
function originalOffsets(original: string): (offset: number) => number {
  let passed = 0;
  let next = original.indexOf('\r\n');
  return (offset) => {
    for (; next >= 0 && next < offset + passed; passed++) next = original.indexOf('\r\n', next + 2);
    return offset + passed;
  };
}
