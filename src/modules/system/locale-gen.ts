import { sh } from '../../host/script.js';
import { arg } from '../arguments.js';
import { defineModule, ModuleFailure, type Change } from '../module.js';
import { grepExisting, nameArgument, queryRecords, recordAnswer, runProgram } from './programs.js';
import { linesOf, readTextFile, textOf, writeLines } from './text-file.js';

const LIST = '/etc/locale.gen';

export const localeGen = defineModule({
  name: 'community.general.locale_gen',
  args: {
    name: arg.list(nameArgument()),
    state: arg.oneOf('absent', 'present').default('present'),
  },

  async inspect({ name: names }, reader) {
    const patterns = names.flatMap((name) => ['-e', `${name} `]);
    const [list, found] = await Promise.all([
      readTextFile(reader, LIST),
      queryRecords(reader, 'listing the locales', [
        recordAnswer('generated', sh`locale -a`),
        recordAnswer(
          'supported',
          grepExisting(['-hF', ...patterns], sh`/usr/share/i18n/SUPPORTED /usr/local/share/i18n/SUPPORTED`),
        ),
      ]),
    ]);
    return {
      list,
      generated: linesOf(found.get('generated') ?? '').map(normalized),
      supported: linesOf(found.get('supported') ?? ''),
    };
  },

  plan({ name: names, state }, { list, generated, supported }, task) {
    if (!list.file.status) throw new ModuleFailure(`${LIST} is missing. Is the package "locales" installed?`);
    const isGenerated = (name: string): boolean => generated.includes(normalized(name));
    const entryFor = (name: string): string | undefined =>
      [...list.lines, ...supported].map(uncommented).find((line) => isEntryOf(line, name));
    const unknown = names.filter((name) => !isGenerated(name) && entryFor(name) === undefined);
    if (unknown.length > 0)
      throw new ModuleFailure(`The locale you've entered is not available on your system: ${unknown.join(', ')}`);

    const result = { name: names.length === 1 ? names[0] : names, msg: 'OK' };
    const pending = names.filter((name) => isGenerated(name) !== (state === 'present'));
    if (pending.length === 0 && !task.reapply) return { result, changes: [] };
    const lines = pending.reduce(
      (edited, name) => (state === 'present' ? enabled(edited, name, entryFor(name) ?? name) : disabled(edited, name)),
      list.lines,
    );
    const generation: Change = {
      summary: 'generate the locales',
      apply: async (writer) => void (await runProgram(writer, { words: ['locale-gen'] })),
    };
    return { result, changes: [...(textOf(lines) === list.text ? [] : [writeLines(list, lines, task)]), generation] };
  },
});

/** `locale -a` spells a character set in lower case and without signs: `en_US.utf8` for `en_US.UTF-8`. */
function normalized(name: string): string {
  return name.replace(/\.[^@]*/, (charset) => `.${charset.toLowerCase().replace(/[^a-z\d]/g, '')}`);
}

function uncommented(line: string): string {
  return line.replace(/^#?\s*/, '');
}

function isEntryOf(line: string, name: string): boolean {
  return line.startsWith(`${name} `) && /^\S+ +\S+\s*$/.test(line);
}

function enabled(lines: readonly string[], name: string, entry: string): readonly string[] {
  const isIt = (line: string): boolean => isEntryOf(uncommented(line), name);
  return lines.some(isIt) ? lines.map((line) => (isIt(line) ? uncommented(line) : line)) : [...lines, entry];
}

function disabled(lines: readonly string[], name: string): readonly string[] {
  return lines.map((line) => (isEntryOf(line.trimStart(), name) ? `# ${line}` : line));
}
