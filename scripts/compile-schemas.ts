import { mkdirSync, writeFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { fileSchemas, nodeSchemas } from '../src/playbook/schema/definitions.js';
import { SHAPES } from '../src/playbook/schema/keywords.js';

/** Importing ajv and compiling takes longer than a short playbook does, so the validators are compiled here. */
export function compileSchemas(): void {
  const ajv = new Ajv({
    code: { source: true, esm: true },
    allowUnionTypes: true,
    messages: false,
    inlineRefs: false,
    strictTypes: false,
  });
  const schemas = nodeSchemas((shape) => ({ $ref: shape }));
  for (const [name, shape] of Object.entries(SHAPES)) ajv.addSchema(shape, name);
  for (const [kind, schema] of Object.entries(schemas)) ajv.addSchema(schema, kind);
  const names = Object.fromEntries(Object.keys(schemas).map((kind) => [kind, kind]));
  writeFileSync('src/playbook/schema/validators.js', standalone.default(ajv, names));
}

/** The same rules, one file for each kind of YAML file, for editors. */
export function writeEditorSchemas(): void {
  mkdirSync('schemas', { recursive: true });
  for (const [name, schema] of Object.entries(fileSchemas())) {
    writeFileSync(`schemas/${name}.json`, `${JSON.stringify(schema, null, 2)}\n`);
  }
}
