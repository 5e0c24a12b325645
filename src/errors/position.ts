/** One of the user's files, or text that stands for one, such as the value of a flag. */
export interface SourceFile {
  readonly path: string;
  readonly text: string;
  /** Errors name the place and show no excerpt. */
  readonly secret?: boolean;
  /** It came from a vault, so messages do not quote single words of it either. */
  readonly decrypted?: boolean;
  /** Tells the run that the user wrote this plain text here. */
  readonly noteWritten?: (text: string) => void;
}

/** Its text is left out when an event or an error that holds the file is logged or made JSON. */
export function decryptedFile(path: string, text: string): SourceFile {
  return Object.defineProperty({ path, text, secret: true, decrypted: true }, 'text', { enumerable: false });
}

export interface Position {
  readonly file: SourceFile;
  readonly offset: number;
  readonly length?: number;
}

const lineStartsByFile = new WeakMap<SourceFile, number[]>();

/** Both count from 1. */
export function lineAndColumn({ file, offset }: Position): { line: number; column: number } {
  const starts = lineStartsOf(file);
  let low = 0;
  let high = starts.length;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
}

/** `path:line:column`, with the path relative to the working folder when it lies inside it. */
export function describePosition(position: Position): string {
  const { line, column } = lineAndColumn(position);
  return `${displayPath(position.file.path)}:${line}:${column}`;
}

export function displayPath(path: string): string {
  const prefix = `${process.cwd()}/`;
  return path.startsWith(prefix) ? path.slice(prefix.length) : path;
}

function lineStartsOf(file: SourceFile): number[] {
  let starts = lineStartsByFile.get(file);
  if (starts === undefined) {
    starts = [0, ...Array.from(file.text.matchAll(/\n/g), (match) => match.index + 1)];
    lineStartsByFile.set(file, starts);
  }
  return starts;
}
