import { escapeUTF8 } from 'entities';
import { printable } from '../../printable.js';

/** HTML that we wrote. Any other text that goes into a page is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

export function markup(literals: TemplateStringsArray, ...contents: readonly Content[]): Markup {
  return new Markup(literals.map((literal, index) => literal + sourceOf(contents[index])).join(''));
}

function sourceOf(content: Content): string {
  if (content === false || content === undefined) return '';
  if (content instanceof Markup) return content.source;
  return typeof content === 'object' ? content.map(sourceOf).join('') : escapeUTF8(printable(String(content)));
}
