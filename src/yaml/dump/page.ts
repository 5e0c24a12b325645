import type { YamlStyle } from './style.js';

/** The text written so far, and where on its line the pen is. */
export class Page {
  text = '';
  /** Below 0 until the first collection starts. */
  indent = -1;
  readonly step: number;
  private readonly width: number;
  private readonly lineBreak: string;
  private column = 0;
  private afterSpace = true;
  /** Nothing but indentation and the marks of block entries is on this line. */
  inIndentation = true;

  constructor({ indent = 2, width = 0, lineBreak = '\n' }: YamlStyle) {
    this.step = indent > 1 && indent < 10 ? indent : 2;
    this.width = width < 0 ? Infinity : width > 2 * this.step ? width : 80;
    this.lineBreak = lineBreak === '\r' || lineBreak === '\r\n' ? lineBreak : '\n';
  }

  get isFull(): boolean {
    return this.column > this.width;
  }

  write(text: string): void {
    this.text += text;
    this.column += text.length;
    this.afterSpace = this.inIndentation = false;
  }

  /** Writes `text` apart from what is before it. */
  word(text: string): void {
    this.write(this.afterSpace ? text : ` ${text}`);
  }

  /** A bracket, which the next word may touch. */
  open(bracket: string): void {
    this.word(bracket);
    this.afterSpace = true;
  }

  /** Starts a block entry. A collection in it goes on the same line. */
  entry(mark: string): void {
    this.startLine();
    this.word(mark);
    this.inIndentation = true;
  }

  breakLine(character = '\n'): void {
    this.text += character === '\n' ? this.lineBreak : character;
    this.column = 0;
    this.afterSpace = this.inIndentation = true;
  }

  /** Moves to the indentation, on a new line unless this one has not got there yet. */
  startLine(): void {
    const indent = Math.max(0, this.indent);
    if (!this.inIndentation || this.column > indent || (this.column === indent && !this.afterSpace)) this.breakLine();
    this.write(' '.repeat(indent - this.column));
    this.afterSpace = this.inIndentation = true;
  }

  indented(kind: 'flow' | 'block' | 'flush', body: () => void): void {
    const outer = this.indent;
    if (outer < 0) this.indent = kind === 'flow' ? this.step : 0;
    else if (kind !== 'flush') this.indent += this.step;
    body();
    this.indent = outer;
  }
}
