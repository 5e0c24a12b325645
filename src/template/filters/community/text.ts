import { UserError } from '../../../errors/user-error.js';
import { requireText, type Arguments } from '../../../values/arguments.js';
import { itemsOf } from '../../../values/iterate.js';
import type { Value } from '../../../values/value.js';
import { zlib } from '../../on-demand.js';
import { inCollection } from '../../plugin-table.js';
import { Random } from '../../random/random.js';
import { VERSION_KEYS } from '../../formats/version-keys.js';
import { sortedBy } from '../ordering.js';
import type { FilterBody, FilterTable } from '../table.js';

export const communityTextFilters: FilterTable = inCollection<FilterBody>('community.general', {
  version_sort: (input, args) =>
    sortedBy(itemsOf(input), (item) => VERSION_KEYS.loose(requireText(item, 'a version')), args.flag('reverse')),
  unicode_normalize: (input, args) =>
    requireText(input).normalize(args.choice('form', ['NFC', 'NFD', 'NFKC', 'NFKD'], 'NFC')),
  crc32: (input) => zlib().crc32(requireText(input)).toString(16),
  random_mac: randomMac,
});

function randomMac(input: Value, args: Arguments): Value {
  const prefix = requireText(input).toLowerCase().split(':').filter(Boolean);
  if (prefix.length > 5 || !prefix.every((octet) => /^[\da-f]{2}/.test(octet))) {
    throw new UserError('the prefix must be at most five octets, such as 52:54:00');
  }
  // Any number of ten hex digits.
  const digits = (16n ** 9n + new Random(args.optional('seed')).below(15n * 16n ** 9n)).toString(16);
  return requireText(input).toLowerCase() + digits.slice(0, 2 * (6 - prefix.length)).replace(/../g, ':$&');
}
