import type { Position } from '../../errors/position.js';

/** The parts by the path of their file, in the order given. */
export function byFile<Part extends { readonly position: Position }>(parts: readonly Part[]): Map<string, Part[]> {
  const files = new Map<string, Part[]>();
  for (const part of parts) {
    const others = files.get(part.position.file.path) ?? [];
    others.push(part);
    files.set(part.position.file.path, others);
  }
  return files;
}
