import { isRawDict, TemplateText } from '../../values/raw-value.js';
import type { Definition, LayerKind } from '../../vars/layers.js';
import type { Skip } from '../contract.js';

const FROM_FILES = new Set<LayerKind>([
  'connection',
  'role defaults',
  'inventory',
  'play vars',
  'vars_files',
  'role vars',
  'task vars',
  'include_vars',
  'parameters',
]);
const LASTING_MAGIC = /^(inventory_hostname|group|role_|playbook_dir$|ansible_(role_name|collection_name|version)$)/;
const TIME = /date_time|uptime/;

/**
 * Whether a condition would have skipped its handler in the run that notified it, and will in every later one. So it may
 * read nothing but the project's files, facts other than the time, and the results of this flush.
 */
export function isLasting(skip: Skip, resultsOfFlush: ReadonlySet<string>): boolean {
  return readsOnlyLasting(skip, (name, kind) => kind === 'register' && resultsOfFlush.has(name));
}

/** The same for one item of a loop whose others ran. Choosing by the item or by a result is what such loops are for. */
export function isLastingForItem(skip: Skip): boolean {
  return readsOnlyLasting(skip, (_, kind) => kind === 'task run' || kind === 'register');
}

function readsOnlyLasting(skip: Skip, alsoLasts: (name: string, kind: LayerKind) => boolean): boolean {
  const reads = skip.reads();
  if (reads === undefined) return false;
  const texts = [...reads.values()].flatMap((read) => (read?.value instanceof TemplateText ? [read.value.source] : []));
  const lasts = (name: string, { kind, value }: Definition): boolean => {
    if (kind === 'facts' && isRawDict(value) && value.size === 0) return false;
    if (kind === 'facts') return !TIME.test([name, skip.condition, ...texts].join());
    return kind === 'magic' ? LASTING_MAGIC.test(name) : FROM_FILES.has(kind) || alsoLasts(name, kind);
  };
  return [...reads].every(([name, definition]) => definition !== undefined && lasts(name, definition));
}
