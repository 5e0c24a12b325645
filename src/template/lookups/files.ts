import { recorded } from '../../effects/evaluation.js';
import { requireDict, requireText, type Arguments } from '../../values/arguments.js';
import { UTF8 } from '../../values/encoding.js';
import { toText } from '../../values/print.js';
import type { Value } from '../../values/value.js';
import type { Templater } from '../contract.js';
import { globFiles } from '../glob-files.js';
import type { CallContext } from '../plugin.js';
import { baseName, folderName, joinPath } from '../posix-path.js';
import { findForLookup, requireForLookup, searchFolders } from '../search-path.js';
import { Options } from './options.js';
import type { LookupTable } from './table.js';

export const fileLookups: LookupTable = {
  file,
  unvault: (terms, _, { templater }) =>
    terms.map((term) => readText(templater, term, (name) => `Unable to find file matching "${name}"`)),
  fileglob: (terms, _, { templater }) => terms.flatMap((term) => fileglob(templater, requireText(term, 'a pattern'))),
};

/** Only the search for its file is an effect. What the template does is the same as in any other. */
export const templateLookups: LookupTable = { template };

function readText(templater: Templater, term: Value, refusal: (name: string) => string): string {
  const name = requireText(term, 'a file name');
  return UTF8.decode(templater.services.readFile(requireForLookup(templater, 'files', name, refusal(name))));
}

function file(terms: readonly Value[], args: Arguments, { templater }: CallContext): Value[] {
  const options = new Options(args);
  const [trimsStart, trimsEnd] = [options.flag('lstrip'), options.flag('rstrip', true)];
  return terms
    .map((term) => readText(templater, term, (name) => `Unable to access the file '${name}': File not found.`))
    .map((text) => (trimsStart ? text.trimStart() : text))
    .map((text) => (trimsEnd ? text.trimEnd() : text));
}

/** Only the last part is a pattern. The first folder with a match is the only one that counts. */
function fileglob(templater: Templater, pattern: string): string[] {
  const folders = pattern.includes('/')
    ? [findForLookup(templater, 'files', folderName(pattern))].filter((folder) => folder !== undefined)
    : searchFolders(templater).flatMap((folder) => [joinPath(folder, 'files'), folder]);
  return (
    folders
      .map((folder) => globFiles(joinPath(folder, baseName(pattern)), templater.services.cwd))
      .find((found) => found.length > 0) ?? []
  );
}

function template(terms: readonly Value[], args: Arguments, { templater }: CallContext): Value[] {
  const options = new Options(args);
  const variables = requireDict(options.value('template_vars') ?? new Map(), "'template_vars'");
  const syntax = {
    trimBlocks: options.flag('trim_blocks', true),
    variableStart: options.text('variable_start_string'),
    variableEnd: options.text('variable_end_string'),
    commentStart: options.text('comment_start_string'),
    commentEnd: options.text('comment_end_string'),
  };
  // Since ansible-core 2.19 neither has an effect.
  const use = options.flag('convert_data', true) ? 'data' : 'text';
  options.value('jinja2_native');
  const given = Array.from(variables, ([name, value]) => [toText(name), value] as const);
  return terms.map((term) => {
    const name = requireText(term, 'a file name');
    const refusal = `the template file ${name} could not be found for the lookup`;
    const path = recorded(() => requireForLookup(templater, 'templates', name, refusal), `template ${name}`);
    return templater
      .with(new Map([['template_path', term], ['template_destpath', null], ...given]))
      .fileValue(path, syntax, use);
  });
}
