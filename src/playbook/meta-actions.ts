import { sourceText } from '../values/raw-value.js';
import type { Task } from './tree.js';

export const META_ACTIONS = [
  'clear_facts',
  'clear_host_errors',
  'end_batch',
  'end_host',
  'end_play',
  'end_role',
  'flush_handlers',
  'noop',
  'refresh_inventory',
  'reset_connection',
] as const;

export type MetaAction = (typeof META_ACTIONS)[number];

/** What a `meta` task asks for, as written. */
export function metaText({ action }: Task): string | undefined {
  return action.directive === 'meta' ? (sourceText(action.args.get('_raw_params')) ?? '') : undefined;
}

export function metaActionOf(task: Task): MetaAction | undefined {
  const text = metaText(task);
  return META_ACTIONS.find((known) => known === text);
}
