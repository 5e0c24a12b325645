import { writeFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { nodeSchemas } from '../src/playbook/schema/definitions.js';

/** Importing ajv and compiling takes longer than a short playbook does, so the validators are compiled here. */
export function compileSchemas(): void {
  const ajv = new Ajv({
    code: { source: true, esm: true },
    allowUnionTypes: true,
    messages: false,
    strictTypes: false,
  });
  const schemas = nodeSchemas();
  for (const [kind, schema] of Object.entries(schemas)) ajv.addSchema(schema, kind);
  const names = Object.fromEntries(Object.keys(schemas).map((kind) => [kind, kind]));
  writeFileSync('src/playbook/schema/validators.js', standalone.default(ajv, names));
}
