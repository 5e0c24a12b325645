import type { Value } from '../values/value.js';
import { YamlEmitter } from './dump/emitter.js';
import { represent } from './dump/represent.js';
import type { YamlStyle } from './dump/style.js';

export { TaggedBlock } from './dump/represent.js';
export type { YamlStyle };

/** What PyYAML's `dump` writes through libyaml, with Unicode allowed, as Ansible calls it. */
export function dumpYaml(value: Value, style: YamlStyle = {}): string {
  return new YamlEmitter(style).document(represent(value, style));
}
