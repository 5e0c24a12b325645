import { describeFault, UserError } from '../../src/errors/user-error.js';
import { templateServices } from '../../src/template/services.js';
import { createTemplater } from '../../src/template/templater.js';
import { repr } from '../../src/values/print.js';
import { trustedText } from '../../src/values/raw-value.js';
import { parseYaml } from '../../src/yaml/parse.js';

/** A templater over the variables of a YAML text, which errors call `vars.yml`, and over `data`, which is no one's text. */
export function templaterOver(yaml = '{}', data = {}, given = {}) {
  const written = new Set<string>();
  const file = { path: 'vars.yml', text: yaml, noteWritten: (text) => written.add(text) };
  const stored = new Map([...parseYaml(file), ...Object.entries(data)]);
  const warnings: string[] = [];
  const services = templateServices({
    cwd: process.cwd(),
    env: process.env,
    warn: (message) => warnings.push(message),
    isWrittenByUser: (text) => written.has(text),
    ...given,
  });
  const templater = createTemplater({ get: (name) => stored.get(name), names: () => stored.keys() }, services);
  const render = (source: string) => templater.resolve(trustedText(source));
  return { templater, services, stored, warnings, render, shown: (source: string) => repr(render(source)) };
}

/** What the user reads when `work` fails. */
export function faultOf(work: () => unknown): string {
  try {
    work();
  } catch (error) {
    if (error instanceof UserError) return describeFault(error);
    throw error;
  }
  throw new Error('it did not fail');
}
