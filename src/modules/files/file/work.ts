import type { InspectedFile } from '../../../host/files/inspect.js';
import { operand } from '../../../host/files/paths.js';
import { setAttributes } from '../../../host/files/set-attributes.js';
import { firstIsAtomic, reportedStatus, reportStatus, runSteps } from '../../../host/files/steps.js';
import { sh, type Script } from '../../../host/script.js';
import { dict, type Fields } from '../../../values/value.js';
import type { Plan } from '../../module.js';
import { differenceOf, type FileAttributes } from '../attributes.js';
import { inspectedFields, pathFields } from '../path-fields.js';

/** A part of what `file` does to a path, with what the diff shows of it. It has no steps if nothing is to be done. */
export interface Work {
  readonly steps: readonly Script[];
  /** The first step is done whole or not at all. */
  readonly isAtomic?: boolean | undefined;
  readonly before?: Fields | undefined;
  readonly after?: Fields | undefined;
}

export function attributeWork(file: InspectedFile, wanted: FileAttributes): Work {
  const difference = differenceOf(file, wanted);
  return { ...difference, isAtomic: true, steps: difference ? setAttributes(wordOf(file), difference.settings) : [] };
}

export function wordOf({ path }: InspectedFile): Script {
  return sh`${operand(path)}`;
}

export interface Subject {
  readonly path: string;
  /** The result's keys that name the path. */
  readonly names: Fields;
  /** What the result describes, unless that will be a link that leads nowhere. */
  readonly described: InspectedFile | undefined;
}

/** Does all the parts in one round trip. */
export function planWork({ path, names, described }: Subject, parts: readonly Work[]): Plan {
  const all = parts.flatMap((part) => part.steps);
  const steps = parts.find((part) => part.steps.length > 0)?.isAtomic ? firstIsAtomic(all) : all;
  const side = (name: 'before' | 'after'): Fields =>
    parts.reduce<Fields>((all, part) => ({ ...all, ...part[name] }), { path });
  const diff = { before: dict(side('before')), after: dict(side('after')) };
  const result = { ...names, diff, ...(described && inspectedFields(described)) };
  if (steps.length === 0) return { result, changes: [] };
  return {
    result,
    changes: [
      {
        summary: `change ${path}`,
        diff,
        async apply(writer) {
          const records = await runSteps(writer, described ? [...steps, reportStatus(described.path)] : steps);
          return pathFields(reportedStatus(records));
        },
      },
    ],
  };
}
