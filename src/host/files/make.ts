import { posix } from 'node:path';
import { lines, sh, type Script } from '../script.js';
import { draftName, operand, pathAndAncestors, pathInside } from './paths.js';
import { setAttributes, type AttributeSettings } from './set-attributes.js';
import { removeOnExit, step } from './steps.js';

export interface NewDirectorySettings extends AttributeSettings {
  /** The mode for a directory that has inherited the set-group-id bit, which a symbolic mode may leave on. */
  readonly modeWithSetGid?: number | undefined;
}

/** A step that makes a directory and its missing parents, and gives each one that it makes these attributes. */
export function makeDirectories(path: string, { modeWithSetGid, ...settings }: NewDirectorySettings): Script {
  const set = (mode: number | undefined): Script => lines(setAttributes(sh`"$n"`, { ...settings, mode }));
  const attributes =
    modeWithSetGid === settings.mode
      ? set(settings.mode)
      : sh`if [ -g "$n" ]; then ${set(modeWithSetGid)}; else ${set(settings.mode)}; fi`;
  // With `-p` it is no fault that another task made the directory meanwhile.
  return sh`for n in ${pathAndAncestors(path).map(operand)}; do
[ ! -d "$n" ] || continue
${step(sh`mkdir -p "$n"`, `There was an issue creating ${path} as requested`)}
${attributes}
done`;
}

export interface LinkRequest {
  readonly kind: 'symbolic' | 'hard';
  readonly source: string;
  readonly path: string;
  readonly replaces: boolean;
}

/** A step that makes a link. One that replaces something is renamed over it, so that the path is never missing. */
export function makeLink({ kind, source, path, replaces }: LinkRequest): Script {
  const ln = kind === 'symbolic' ? ['ln', '-sn', '--', source] : ['ln', '-n', '--', source];
  const place = operand(path);
  if (!replaces) return step(sh`${ln} ${place}`, 'Error while linking');
  const draft = operand(pathInside(posix.dirname(path), draftName()));
  return lines([
    removeOnExit(sh`${draft}`),
    step(sh`${ln} ${draft}`, 'Error while replacing'),
    step(sh`[ -L ${place} ] || [ ! -d ${place} ] || rmdir ${place}`, 'Error while replacing'),
    step(renameOver(draft, place), 'Error while replacing'),
  ]);
}

/** Without `-T`, which BusyBox has only since 1.34, `mv` would go into a link to a directory. */
function renameOver(draft: string, place: string): Script {
  return sh`if [ ! -d ${place} ]; then mv -f ${draft} ${place}
else mv -fT ${draft} ${place} 2>/dev/null || { rm -f ${place} && mv -f ${draft} ${place}; }; fi`;
}
