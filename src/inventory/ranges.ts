import { LIMITS } from '../errors/limits.js';
import { UserError } from '../errors/user-error.js';
import { parseAddress } from './address.js';
import { tooManyHosts } from './graph.js';

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const LONGEST_RANGED_NAME = 1024;

/** The hosts that an inventory's entry names, such as `web[01:20].example.org:2222`. */
export function expandHosts(entry: string): { names: string[]; port: bigint | undefined } {
  const { host, port } = parseAddress(entry) ?? { host: entry, port: undefined };
  if (host.includes('[') && host.length > LONGEST_RANGED_NAME) {
    throw new UserError(`a host with a range may have at most ${LONGEST_RANGED_NAME} characters`);
  }
  let names = [''];
  for (const [index, part] of host.split(/\[([^\]]*)\]/).entries()) {
    const isRange = index % 2 === 1;
    if (!isRange && part.includes('[')) throw new UserError('the "[" of this host range is never closed');
    const endings = isRange ? rangeItems(part) : [part];
    if (names.length * endings.length > LIMITS.hosts) throw tooManyHosts();
    names = names.flatMap((name) => endings.map((ending) => name + ending));
  }
  return { names, port };
}

function rangeItems(range: string): string[] {
  const [, first = '', last, step = '1'] = /^([^:]*):([^:]+)(?::([^:]*))?$/.exec(range) ?? [];
  if (last === undefined) throw new UserError('a host range must be [first:last] or [first:last:step]');
  if (/^[a-z]$/i.test(first) && /^[a-z]$/i.test(last)) {
    const [from, to] = [LETTERS.indexOf(first), LETTERS.indexOf(last)];
    if (from > to) throw new UserError('a host range must not end before it starts');
    return count(from, to, toNumber(step)).map((index) => LETTERS.charAt(index));
  }
  const width = /^0./.test(first) ? first.length : 0;
  if (width > 0 && last.length !== width) {
    throw new UserError('both ends of a host range with leading zeros must have the same length');
  }
  const numbers = count(toNumber(first || '0'), toNumber(last), toNumber(step));
  return numbers.map((number) => String(number).padStart(width, '0'));
}

function count(from: number, to: number, step: number): number[] {
  if (step === 0) throw new UserError('the step of a host range cannot be 0');
  const length = Math.max(0, Math.ceil((to + 1 - from) / step));
  if (length > LIMITS.hosts) throw tooManyHosts();
  return Array.from({ length }, (_, index) => from + index * step);
}

function toNumber(text: string): number {
  if (!/^\s*[-+]?\d{1,15}\s*$/.test(text)) throw new UserError('a host range takes two numbers or two letters');
  return Number(text);
}
