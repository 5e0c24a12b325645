import { oneLine } from '../printable.js';

/** A line that grows past this is printed unfinished, so that output with no newline is not held for ever. */
const LONGEST_LINE = 8192;

/** Cuts the output of running commands into lines, each marked with its host. */
export class LiveLines {
  private readonly unfinished = new Map<string, string>();

  /** The lines that this text completes. A carriage return ends a line too, as progress meters mean it to. */
  add(host: string, text: string): string {
    const lines = ((this.unfinished.get(host) ?? '') + text).split(/\r*\n|\r+(?=[^\r])/);
    const rest = lines.pop() ?? '';
    if (rest.length > LONGEST_LINE) lines.push(rest);
    this.unfinished.set(host, rest.length > LONGEST_LINE ? '' : rest);
    return lines.map((line) => marked(host, line)).join('');
  }

  /** What the host's command left without a newline. */
  end(host: string): string {
    const rest = this.unfinished.get(host)?.replace(/\r+$/, '');
    this.unfinished.delete(host);
    return rest ? marked(host, rest) : '';
  }
}

function marked(host: string, line: string): string {
  return `  ${oneLine(host)} | ${oneLine(line)}\n`;
}
