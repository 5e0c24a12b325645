import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { templateServices } from '../../../src/template/services.js';
import { createTemplater } from '../../../src/template/templater.js';
import { isRawDict, TemplateText, type RawValue } from '../../../src/values/raw-value.js';
import { parseYaml } from '../../../src/yaml/parse.js';
import { FIXTURES } from './answers.js';

function loadData(path: string) {
  return parseYaml({ path, text: readFileSync(path, 'utf8') });
}

/** Renders templates with the variables of fixtures/variables.yml, as in a playbook in `folder`. */
export function rendererIn(folder = FIXTURES, services = {}) {
  const loaded = loadData(join(FIXTURES, 'variables.yml'));
  const variables = new Map<string, RawValue>([['playbook_dir', folder]]);
  if (isRawDict(loaded)) for (const [name, value] of loaded) variables.set(String(name), value);
  const templater = createTemplater(
    { get: (name) => variables.get(name), names: () => variables.keys() },
    templateServices({ cwd: process.cwd(), env: process.env, ...services }),
  );
  return (source: string) => templater.resolve(new TemplateText(source));
}
