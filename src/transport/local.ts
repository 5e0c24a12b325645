import type { Controller, Link } from './link.js';
import { openProcess } from './process.js';

/** The controller itself. */
export function localLink({ cwd, env }: Controller): Link {
  return { open: (words) => openProcess(words, { cwd, env }), close: () => undefined };
}
