import type { Command } from '../../host/script.js';
import type { Fields, Literal } from '../../values/value.js';
import { durationText, momentText } from '../clock-text.js';

export interface Program {
  readonly words: readonly string[];
  readonly command: Command;
  /** The result's `cmd`. */
  readonly shown: string | readonly string[];
}

/** How a user's command ended. */
export interface ProgramExit {
  /** Below 0 for a signal, as in Python. */
  readonly rc: number;
  readonly stdout: Buffer;
  readonly stderr: Buffer;
  readonly startMillis: number;
  readonly endMillis: number;
}

export function programResult(cmd: Literal, stripsEnds: boolean, exit: ProgramExit): Fields {
  const { rc, startMillis, endMillis } = exit;
  const text = (bytes: Buffer): string => (stripsEnds ? withoutLineEnds(bytes) : bytes).toString();
  return {
    changed: true,
    cmd,
    rc: BigInt(rc),
    stdout: text(exit.stdout),
    stderr: text(exit.stderr),
    start: momentText(startMillis),
    end: momentText(endMillis),
    delta: durationText(Math.max(0, endMillis - startMillis)),
    msg: rc === 0 ? '' : 'non-zero return code',
    failed: rc !== 0,
  };
}

/** The result of a command that was not run. */
export function idleResult(cmd: Literal): Fields {
  return { cmd, rc: 0n, stdout: '', stderr: '', start: null, end: null, delta: null };
}

function withoutLineEnds(bytes: Buffer): Buffer {
  return bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0x0a && byte !== 0x0d) + 1);
}
