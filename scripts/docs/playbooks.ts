import { NATIVE_MODULES } from '../../src/modules/registry.js';
import { KEYWORDS } from '../../src/playbook/schema/keywords.js';
import { codeList, table } from './markdown.js';

export function keywordTable(): string {
  const rows = Array.from(KEYWORDS, ([name, { places, meaning, ours }]) => [
    `\`${name}\`${ours ? ' (Conn3x only)' : ''}`,
    places.join(', '),
    meaning,
  ]);
  return table(['Keyword', 'Where', 'Meaning'], rows);
}

export async function moduleTable(): Promise<string> {
  const entries = NATIVE_MODULES.toSorted((left, right) => (left.name < right.name ? -1 : 1));
  const rows = entries.map(async ({ name, aliases = [], load }) => {
    const { args, takesOtherArguments } = await load();
    const names = Object.keys(args).filter((argument) => !argument.startsWith('_'));
    const parts = [codeList(names.toSorted()), takesOtherArguments ? 'any other' : ''];
    return [codeList([name, ...aliases]), parts.filter((part) => part !== '').join(', ')];
  });
  return table(['Module', 'Arguments'], await Promise.all(rows));
}
