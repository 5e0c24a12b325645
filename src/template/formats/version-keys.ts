import type { Value } from '../../values/value.js';

/** For each scheme, a version as a list that sorts as the version does, or `undefined` if it is not of the scheme. */
export const VERSION_KEYS = { loose: looseKey, strict: strictKey, semver: semanticKey, pep440: pep440Key };

const NUMBER = String.raw`0|[1-9]\d*`;
const LABEL = String.raw`(?:${NUMBER}|\d*[a-z-][\da-z-]*)`;
const SEMANTIC = new RegExp(
  String.raw`^(${NUMBER})\.(${NUMBER})\.(${NUMBER})(?:-(${LABEL}(?:\.${LABEL})*))?(?:\+[\da-z-]+(?:\.[\da-z-]+)*)?$`,
  'i',
);
const PEP_440 = new RegExp(
  String.raw`^v?(?:(?<epoch>\d+)!)?(?<release>\d+(?:\.\d+)*)` +
    String.raw`(?:[-_.]?(?<phase>alpha|a|beta|b|preview|pre|c|rc)[-_.]?(?<pre>\d*))?` +
    String.raw`(?:-(?<bare>\d+)|[-_.]?(?:post|rev|r)[-_.]?(?<post>\d*))?` +
    String.raw`(?:[-_.]?dev[-_.]?(?<dev>\d*))?(?:\+(?<local>[\da-z]+(?:[-_.][\da-z]+)*))?$`,
);

/** Numbers and words in turn. A number has no order against a word, so `1.0` cannot be compared with `1.a`. */
function looseKey(version: string): Value[] {
  return version
    .split(/(\d+|[a-z]+|\.)/)
    .filter((part) => part !== '' && part !== '.')
    .map((part) => (/^\d/.test(part) ? BigInt(part) : part));
}

function strictKey(version: string): Value[] | undefined {
  const [, major, minor = '', patch = '0', phase = 'final', step = '0'] =
    /^(\d+)\.(\d+)(?:\.(\d+))?(?:([ab])(\d+))?$/.exec(version) ?? [];
  return major === undefined ? undefined : [BigInt(major), BigInt(minor), BigInt(patch), phase, BigInt(step)];
}

function semanticKey(version: string): Value[] | undefined {
  const found = SEMANTIC.exec(version);
  if (!found) return undefined;
  const labels = found[4]?.split('.').map((label) => (/^\d+$/.test(label) ? [0n, BigInt(label)] : [1n, label]));
  return [...found.slice(1, 4).map(BigInt), labels === undefined, labels ?? []];
}

function pep440Key(version: string): Value[] | undefined {
  const groups = PEP_440.exec(version.trim().toLowerCase())?.groups;
  if (!groups) return undefined;
  const { epoch = '0', release = '', phase, pre = '', bare, post = bare, dev, local } = groups;
  const isEarlyDevelopment = dev !== undefined && post === undefined;
  return [
    BigInt(epoch),
    release
      .replace(/(?:\.0+)+$/, '')
      .split('.')
      .map(BigInt),
    phase === undefined ? [isEarlyDevelopment ? '' : 'final'] : [/^[ab]/.exec(phase)?.[0] ?? 'c', BigInt(pre)],
    post === undefined ? -1n : BigInt(post),
    dev === undefined ? Infinity : BigInt(dev),
    local?.split(/[-_.]/).map((part) => (/^\d+$/.test(part) ? [1n, BigInt(part)] : [0n, part])) ?? [],
  ];
}
