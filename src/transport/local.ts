import type { Link } from './link.js';
import { openProcess } from './process.js';

/** The controller itself, with the given working folder. */
export function localLink(cwd: string | undefined): Link {
  return { open: (words) => openProcess(words, { cwd }), close: () => undefined };
}
