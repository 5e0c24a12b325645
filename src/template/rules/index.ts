// All that differs between the templates of ansible-core 2.18 and earlier and those of 2.19 and later is in this folder.
import type { FollowedRules } from '../contract.js';
import type { Rules } from '../runtime/frame.js';
import { NEWER_RULES } from './newer.js';
import { OLDER_NATIVE_RULES, OLDER_RULES } from './older.js';

const FIRST_NEWER_MINOR = 19;

export function rulesOf({ minor, jinja2Native }: FollowedRules): Rules {
  if (minor >= FIRST_NEWER_MINOR) return NEWER_RULES;
  return jinja2Native ? OLDER_NATIVE_RULES : OLDER_RULES;
}
