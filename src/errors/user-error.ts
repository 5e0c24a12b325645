import { mayQuote, withoutDecrypted } from './excerpts.js';
import { describePosition, lineAndColumn, type Position } from './position.js';

export interface ErrorDetails {
  readonly position?: Position | undefined;
  readonly hint?: string | undefined;
  readonly cause?: unknown;
}

/** A fault in what the user gave us. It is shown without a stack trace; any other error is our own bug. */
export class UserError extends Error {
  /** A caller that knows the place may fill it in. */
  declare position: Position | undefined;
  readonly hint: string | undefined;
  /** The exit code when this error ends the run. */
  readonly exitCode: number = 1;
  #position: Position | undefined;

  /** On each error and not on the class, so that a copy made with `...` has the place too. */
  static readonly #positionProperty = {
    enumerable: true,
    get(this: UserError): Position | undefined {
      return this.#position;
    },
    set(this: UserError, position: Position | undefined): void {
      this.#position = position;
      if (!position?.file.decrypted) return;
      const said = this.message;
      this.message = withoutDecrypted(said, position);
      if (this.stack) this.stack = this.stack.replace(said, () => this.message);
    },
  };

  constructor(message: string, { position, hint, cause }: ErrorDetails = {}) {
    super(message, { cause });
    Object.defineProperty(this, 'position', UserError.#positionProperty);
    this.position = position;
    this.hint = hint;
  }
}

/** Input that cannot be loaded: what `ansible-playbook` ends with exit code 4. */
export class LoadError extends UserError {
  override readonly exitCode: number = 4;
}

/** Work went past a limit. Unlike other faults of a template, this one is never put off. */
export class RunawayError extends UserError {}

/** A fault as the user reads it: place, message, excerpt and hint. */
export function describeFault({ message, position, hint }: ErrorDetails & { readonly message: string }): string {
  return [
    position ? `${describePosition(position)}: ${message}` : message,
    ...(position && mayQuote(position) ? excerpt(position) : []),
    ...(hint ? [`hint: ${hint}`] : []),
  ].join('\n');
}

const EXCERPT_WIDTH = 120;

function excerpt(position: Position): string[] {
  const { line, column } = lineAndColumn(position);
  const hidden = Math.max(0, column - 1 - EXCERPT_WIDTH / 2);
  const start = position.offset - (column - 1) + hidden;
  const [text = ''] = position.file.text.slice(start, start + EXCERPT_WIDTH).split(/\r?\n/);
  const indent = column - 1 - hidden;
  const marks = '^'.repeat(Math.max(1, Math.min(position.length ?? 1, text.length - indent)));
  const gutter = String(line).padStart(4);
  return [`${gutter} | ${text}`, `${' '.repeat(gutter.length)} | ${' '.repeat(indent)}${marks}`];
}
