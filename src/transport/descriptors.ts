import { closeSync, openSync } from 'node:fs';
import { systemFault } from './link.js';

const SPARE = 24;

/**
 * Refuses a new link while the run can still read its own files and serve the hosts that it has.
 * `promised` counts the descriptors that other links are about to take.
 */
export function requireSpareDescriptors(action: string, promised = 0): void {
  const opened: number[] = [];
  try {
    while (opened.length < SPARE + promised) opened.push(openSync('/dev/null', 'r'));
  } catch (error) {
    throw error instanceof Error ? systemFault(error, action) : error;
  } finally {
    for (const descriptor of opened) closeSync(descriptor);
  }
}
