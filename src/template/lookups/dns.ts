import { requested } from '../../effects/jobs.js';
import { UserError } from '../../errors/user-error.js';
import { withArguments } from '../../values/arguments.js';
import { fromJson } from '../../values/json.js';
import { toText } from '../../values/print.js';
import { isDict, type Value } from '../../values/value.js';
import type { resolveName } from '../jobs/resolve-name.js';
import { Network } from '../network/network.js';
import { reverseName } from '../network/queries.js';
import { Options } from './options.js';
import type { LookupTable } from './table.js';

/** How a zone file writes each type of record. `{}` is the record itself. */
const LAYOUTS = new Map([
  ['A', '{}'],
  ['AAAA', '{}'],
  ['CNAME', '{}.'],
  ['NS', '{}.'],
  ['PTR', '{}.'],
  ['MX', '{priority} {exchange}.'],
  ['SRV', '{priority} {weight} {port} {name}.'],
  ['TXT', '{}'],
]);

export const dnsLookups: LookupTable = {
  'community.general.dig': (terms, args) => {
    const words = terms.map(toText);
    const named = args.restNamed();
    for (const [, name = '', value = ''] of words.map((word) => /^(\w+)=(.*)/.exec(word) ?? []))
      if (name) named.set(name, value);
    const servers = words.filter((word) => word.startsWith('@')).flatMap((word) => word.slice(1).split(','));
    const names = words.filter((word) => !/^@|=/.test(word));
    return withArguments({ positional: [], named }, (merged) => dig(names, servers, new Options(merged)));
  },
};

function dig(names: readonly string[], servers: readonly string[], options: Options): Value[] {
  const [usualType = 'A', port = 53] = [options.text('qtype'), options.integer('port')];
  const [failsOnError, leavesOutEmpty] = [options.flag('fail_on_error'), options.flag('real_empty')];
  if (!options.flag('flat', true)) throw new UserError("'flat=0' is not supported");
  options.refuseUnread();
  const addresses = servers.map((server) => serverAddress(server, port));
  return names.flatMap((term) => {
    const [name = '', type = usualType] = term.split('/');
    const answer = recordsOf(name, type.toUpperCase(), addresses);
    if (Array.isArray(answer)) return answer;
    if (failsOnError || !/^(?:ENOTFOUND|ENODATA|ETIMEOUT|ESERVFAIL)$/.test(answer))
      throw new UserError(`cannot look up ${name}: ${answer}`);
    return leavesOutEmpty ? [] : [answer === 'ENOTFOUND' ? 'NXDOMAIN' : ''];
  });
}

function serverAddress(server: string, port: number): string {
  const address = Network.parse(server) ?? Network.parse(recordsOf(server, 'A', [])[0] ?? '');
  if (!address) throw new UserError(`cannot find the name server ${server}`);
  return address.version === 6 ? `[${address.format()}]:${port}` : `${address.format()}:${port}`;
}

function recordsOf(name: string, type: string, servers: readonly string[]): string[] | string {
  const layout = LAYOUTS.get(type);
  if (!layout)
    throw new UserError(`the type ${type} is not supported`, { hint: `use one of ${[...LAYOUTS.keys()].join(', ')}` });
  const address = type === 'PTR' ? Network.parse(name) : undefined;
  const question = { name: address ? reverseName(address) : name, type, servers };
  const answer = fromJson(requested<typeof resolveName>('resolveName', question, JSON.stringify(question)));
  if (!Array.isArray(answer)) return toText(answer);
  return answer.map((record) => layout.replace(/\{(\w*)\}/g, (_, field: string) => fieldOf(record, field)));
}

/** A TXT record comes in strings, and Ansible takes off only the outermost quotes. */
function fieldOf(record: Value, field: string): string {
  if (Array.isArray(record)) return record.join('" "');
  return toText(isDict(record) ? (record.get(field) ?? '') : record);
}
