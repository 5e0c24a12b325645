import { sh, type Script } from '../script.js';
import type { ChecksumAlgorithm } from './inspect-options.js';

/** Sets `$checksum` to a command that prints checksums as coreutils does. macOS has other programs for that. */
export function chooseChecksumProgram(algorithm: ChecksumAlgorithm): Script {
  const [program, options] = algorithm === 'md5' ? ['md5', '-r'] : ['shasum', `-a ${algorithm.slice('sha'.length)}`];
  return sh`checksum=${algorithm}sum; command -v $checksum >/dev/null || ! command -v ${program} >/dev/null || checksum=${`${program} ${options}`}`;
}
