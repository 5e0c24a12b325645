import { UserError } from '../../errors/user-error.js';
import type { Templater } from '../../template/contract.js';
import { toText, typeName } from '../../values/print.js';
import { holdsJinja, TemplateText, type RawDict, type RawValue } from '../../values/raw-value.js';
import { isDict, type Dict, type Scalar } from '../../values/value.js';
import { mainName } from './check-arguments.js';
import type { CallingTask, Module } from '../module.js';

type Renderer = Pick<CallingTask, 'templater' | 'position'>;

export interface RenderedArguments {
  readonly values: Dict;
  /** Those that the module wants as they were written. */
  readonly unrendered: RawDict;
}

/** Renders a call's arguments. Those that come out as `omit` are left out. */
export function renderArguments(module: Module | undefined, args: RawDict, task: Renderer): RenderedArguments {
  const { templater } = task;
  const values: Dict = new Map();
  const unrendered: RawDict = new Map();
  const spec = module?.args ?? {};
  const takesFreeText = module?.keepsStrayWords ?? mainName(spec, '_raw_params') !== undefined;
  for (const [key, raw] of withTemplatedWhole(args, takesFreeText, templater)) {
    if (spec[mainName(spec, toText(key)) ?? '']?.traits.unrendered) {
      unrendered.set(key, raw);
      continue;
    }
    const value = templater.resolve(raw);
    if (value !== undefined) values.set(module?.takesOtherArguments ? renderKey(key, task) : key, value);
  }
  return { values, unrendered };
}

/** `copy: "{{ arguments }}"` gives all its arguments in one template. */
function withTemplatedWhole(args: RawDict, takesFreeText: boolean, templater: Templater): RawDict {
  const whole = args.get('_raw_params');
  if (takesFreeText || !(whole instanceof TemplateText)) return args;
  const value = templater.resolve(whole) ?? new Map();
  if (!isDict(value)) {
    throw new UserError(`Task args must resolve to a 'dict' not '${typeName(value)}'.`, { position: whole.position });
  }
  const merged = new Map<Scalar, RawValue>([...value, ...args]);
  merged.delete('_raw_params');
  return merged;
}

/**
 * `set_fact` may compute the names that it sets. A key carries no mark of trust, and a dict of arguments may come from
 * a host, so only one that stands in the task's own file is rendered.
 */
export function renderKey(key: Scalar, { templater, position }: Renderer): Scalar {
  const isTemplate = typeof key === 'string' && holdsJinja(key) && position.file.text.includes(key);
  return isTemplate ? toText(templater.resolve(new TemplateText(key, position)) ?? key) : key;
}
