import type { Writable } from 'node:stream';
import { Output } from './output.js';
import type { Printer } from './reporter.js';

const ERASE_LINE = '\r\x1b[K';
// With wrapping off, a line that a narrower window has made too long still takes one row, and can be erased.
const WRAP_OFF = '\x1b[?7l';
const WRAP_ON = '\x1b[?7h';

/** Stdout and stderr, kept in order, with room for a status line under them. */
export class Screen implements Printer {
  private readonly stdout: Output;
  private readonly stderr: Output;
  private status = '';
  private statusIsShown = false;
  private redrawIsDue = false;
  /** What was printed while a question was open. */
  private held: (() => void)[] | undefined;
  private questions: Promise<unknown> = Promise.resolve();

  constructor(stdout: Writable, stderr: Writable) {
    this.stdout = new Output(stdout);
    this.stderr = new Output(stderr);
  }

  out(text: string): void {
    if (this.held) return void this.held.push(() => this.out(text));
    this.eraseStatus();
    this.stdout.write(text);
  }

  err(text: string): void {
    if (this.held) return void this.held.push(() => this.err(text));
    this.eraseStatus();
    this.stdout.flush();
    this.stderr.write(text);
    this.stderr.flush();
  }

  /** Keeps one line under all other text; an empty one takes it away. */
  setStatus(line: string): void {
    if (line === this.status) return;
    this.status = line;
    this.eraseStatus();
    this.drawStatus();
  }

  /** Leaves the terminal to one question at a time. */
  aside<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
    const answer = this.questions.then(() => this.holding(ask));
    this.questions = answer.catch(() => {});
    return answer;
  }

  drained(): Promise<void> | undefined {
    if (this.held) return this.questions.then(() => {});
    return this.stdout.drained() ?? this.stderr.drained();
  }

  async finished(): Promise<void> {
    this.release();
    await Promise.all([this.stdout.finished(), this.stderr.finished()]);
  }

  private async holding<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
    this.eraseStatus();
    this.held = [];
    try {
      await this.stdout.finished();
      return await ask();
    } finally {
      this.release();
    }
  }

  private release(): void {
    const held = this.held ?? [];
    this.held = undefined;
    for (const print of held) print();
    this.drawStatus();
  }

  private eraseStatus(): void {
    if (!this.statusIsShown) return;
    this.statusIsShown = false;
    this.stdout.write(ERASE_LINE);
    if (this.redrawIsDue) return;
    this.redrawIsDue = true;
    // It joins the write that carries this turn's text, so the line does not flicker.
    process.nextTick(() => {
      this.redrawIsDue = false;
      this.drawStatus();
    });
  }

  private drawStatus(): void {
    if (this.status === '' || this.statusIsShown || this.held) return;
    this.statusIsShown = true;
    this.stdout.write(`${WRAP_OFF}${this.status}${WRAP_ON}\r`);
  }
}
