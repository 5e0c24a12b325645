// What `set_fact` stores is read again like any variable. Its text keeps its class, and braces in it are rendered.
import { holdsJinja, TemplateText, type RawValue } from '../../values/raw-value.js';
import type { Value } from '../../values/value.js';
import { constantsWithJinja } from '../compile/program.js';
import type { Environment } from '../runtime/frame.js';
import { keepAsText } from '../runtime/marks.js';
import { treeOf } from '../syntax/parse.js';
import { looksLiteral } from './older-output.js';

const factsOfRun = (): Map<string, 'kept' | TemplateText> => new Map();

export function storedFact(value: Value, { services }: Environment): Value {
  if (typeof value !== 'string' || services.isWrittenByUser(value)) return value;
  const facts = services.caches.of(factsOfRun);
  if (holdsJinja(value) && hasOnlyOwnJinja(value, constantsWithJinja(services.caches))) {
    facts.set(value, new TemplateText(value));
  } else if (looksLiteral(value)) {
    // It would not be text any more, had a filter such as `to_json` not made it.
    facts.set(value, 'kept');
  }
  return value;
}

export function asStored(text: string, { services }: Environment): RawValue {
  const facts = services.caches.of(factsOfRun);
  const fact = facts.size > 0 ? facts.get(text) : undefined;
  if (fact === 'kept') keepAsText(text);
  return fact instanceof TemplateText ? fact : text;
}

/** As in `default('/srv/{{ name }}')`. Braces from anywhere else, such as a host, are never rendered. */
function hasOnlyOwnJinja(text: string, constants: readonly string[]): boolean {
  const own = constants.filter((constant) => text.includes(constant) && treeOf(constant, 'template') !== undefined);
  const rest = own.reduce((left, constant) => left.replaceAll(constant, ' '), text);
  return own.length > 0 && !/[{}]/.test(rest) && !text.startsWith('#jinja2:');
}
