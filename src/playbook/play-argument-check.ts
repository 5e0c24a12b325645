import { existsSync } from 'node:fs';
import { displayPath } from '../errors/position.js';
import { UserError } from '../errors/user-error.js';
import { toText } from '../values/print.js';
import { isRawDict, type RawValue } from '../values/raw-value.js';
import { dict } from '../values/value.js';
import { contentOf, mappingAt, requireMapping } from './fields.js';
import type { Loading } from './loading.js';
import { implicitTask } from './task.js';
import type { Scope, Task } from './tree.js';

/** The task that `validate_argspec` asks for. Its value names the spec, and `true` stands for the play's name. */
export function playArgumentCheck(playbook: string, scope: Scope, loading: Loading): Task[] {
  const { source, title } = loading.play;
  const wanted = loading.render(source.get('validate_argspec') ?? null, scope) ?? false;
  if (wanted === false) return [];
  const position = source.valuePosition('validate_argspec');
  const name = toText(wanted === true ? (loading.render(source.get('name') ?? null, scope) ?? title) : wanted);
  const stem = playbook.replace(/\.\w+$/, '');
  const path = ['yml', 'yaml', 'json'].map((end) => `${stem}.meta.${end}`).find((file) => existsSync(file));
  if (path === undefined) throw new UserError(`there is no ${displayPath(stem)}.meta.yml`, { position });

  const meta = requireMapping(contentOf(path, loading.sources.loadData(path, scope)), displayPath(path));
  const spec = mappingAt(meta, 'argument_specs').get(name);
  if (!isRawDict(spec)) throw new UserError(`${displayPath(path)} has no argument spec "${name}"`, { position });
  const args = new Map<string, RawValue>([
    ['argument_spec', spec.get('options') ?? new Map()],
    ['validate_args_context', dict({ type: 'play', name: title, argument_spec_name: name, path })],
  ]);
  const fields = {
    name: `Validating arguments against arg spec ${name}`,
    validate_argument_spec: args,
    tags: 'always',
  };
  return [implicitTask(fields, position, scope, loading)];
}
