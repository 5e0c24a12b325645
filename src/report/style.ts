import { oneLine } from './printable.js';
import { textWidth } from './text-width.js';

const COLOURS = {
  ok: '0;32',
  changed: '0;33',
  skipped: '0;36',
  failed: '0;31',
  unreachable: '1;31',
  warning: '1;35',
  verbose: '0;34',
  quiet: '1;30',
  heading: '1',
} as const;

export type Tone = keyof typeof COLOURS;

const COLUMNS_OF_A_PIPE = 80;

/** How text is dressed for one screen. */
export class Style {
  constructor(
    readonly coloured: boolean,
    private readonly columns: () => number | undefined = () => undefined,
  ) {}

  /** Each line is coloured by itself, so that a pager or `grep` keeps the colour. */
  paint(text: string, tone: Tone | undefined): string {
    if (!this.coloured || tone === undefined) return text;
    const start = `\x1b[${COLOURS[tone]}m`;
    return `${start}${text.replaceAll('\n', `\x1b[0m\n${start}`)}\x1b[0m`;
  }

  line(text: string, tone?: Tone): string {
    return `${this.paint(text, tone)}\n`;
  }

  /** One line of words, indented. On a terminal it is broken at spaces, and its later lines get `hanging`. */
  paragraph(text: string, indent: number, tone?: Tone, hanging = indent): string {
    const columns = this.columns() || Infinity;
    const lines: string[] = [];
    let line = ' '.repeat(indent);
    for (const word of columns === Infinity ? [text] : text.split(/(?<= )/)) {
      if (line.trim() !== '' && textWidth(line + word.trimEnd()) > columns) {
        lines.push(line.trimEnd());
        line = ' '.repeat(hanging);
      }
      line += word;
    }
    return this.line([...lines, line].join('\n'), tone);
  }

  banner(title: string): string {
    const text = oneLine(title);
    const stars = (this.columns() || COLUMNS_OF_A_PIPE) - 1 - textWidth(text);
    return `\n${text} ${'*'.repeat(Math.max(stars, 3))}\n`;
  }
}
