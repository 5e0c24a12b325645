import type { CommandResult } from '../../host/access.js';
import type { Fields } from '../../values/value.js';
import { ModuleFailure, NothingChanged } from '../module.js';
import { complaintOf } from '../system/programs.js';

/** By their manuals, useradd, groupadd and their relatives exit with these when they refuse an argument or an account in use. */
const REFUSALS = [2, 3, 4, 6, 8, 9];

/** `isAlone` says that no other command ran with the one that failed. */
export function toolFailure(outcome: CommandResult, fields: Fields, isAlone = true): ModuleFailure {
  const Failure = isAlone && REFUSALS.includes(outcome.code) ? NothingChanged : ModuleFailure;
  return new Failure(complaintOf(outcome), fields);
}
