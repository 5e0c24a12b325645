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

  banner(title: string): string {
    const text = oneLine(title);
    const stars = (this.columns() || COLUMNS_OF_A_PIPE) - 1 - textWidth(text);
    return `\n${text} ${'*'.repeat(Math.max(stars, 3))}\n`;
  }
}
