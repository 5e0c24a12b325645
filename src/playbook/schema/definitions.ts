import { KEYWORDS, SHAPES, type Place, type Shape } from './keywords.js';

type Schema = Readonly<Record<string, unknown>>;

export const LOOP_CONTROL: Record<string, Shape> = {
  loop_var: 'text',
  index_var: 'text',
  label: 'any',
  pause: 'number',
  extended: 'boolean',
  extended_allitems: 'boolean',
  break_when: 'conditions',
};

export const PROMPT: Record<string, Shape> = {
  name: 'text',
  prompt: 'text',
  default: 'any',
  private: 'boolean',
  confirm: 'boolean',
  encrypt: 'text',
  salt: 'text',
  salt_size: 'number',
  unsafe: 'boolean',
};

export const ROLE_META: Record<string, Shape> = {
  allow_duplicates: 'boolean',
  argument_specs: 'mapping',
  collections: 'texts',
  dependencies: 'list',
  galaxy_info: 'any',
};

/**
 * The schema of each kind of mapping, without what is nested in it: the loader checks one at a time, so that it knows
 * the position. A task's other key is its module, and a role's other keys are its parameters.
 */
export function nodeSchemas(schemaOf = (shape: Shape): Schema => SHAPES[shape]): Record<NodeKind, Schema> {
  const closed = (fields: Record<string, Shape>): Schema => ({
    type: 'object',
    properties: Object.fromEntries(Object.entries(fields).map(([name, shape]) => [name, schemaOf(shape)])),
    additionalProperties: false,
  });
  const keywordSchema = (place: Place, additionalProperties: boolean, required: string[] = []): Schema => {
    const properties = [...KEYWORDS]
      .filter(([, { places }]) => places.includes(place))
      .map(([name, { shape, meaning }]) => [name, { ...schemaOf(shape), title: meaning }]);
    return { type: 'object', properties: Object.fromEntries(properties), additionalProperties, required };
  };
  return {
    play: keywordSchema('play', false, ['hosts']),
    import_playbook: keywordSchema('import_playbook', false, ['import_playbook']),
    role: keywordSchema('role', true),
    block: keywordSchema('block', false),
    task: keywordSchema('task', true),
    handler: keywordSchema('handler', true),
    loop_control: closed(LOOP_CONTROL),
    vars_prompt: { ...closed(PROMPT), required: ['name'] },
    role_meta: closed(ROLE_META),
  };
}

export type NodeKind = Place | 'loop_control' | 'vars_prompt' | 'role_meta';

/** The same schemas, joined into one for each kind of file, for editors. */
export function fileSchemas(): Record<string, Schema> {
  const ref = (name: string): Schema => ({ $ref: `#/definitions/${name}` });
  const listOf = (...choices: Schema[]): Schema => ({ type: ['array', 'null'], items: { anyOf: choices } });
  const nest = (kind: NodeKind, properties: Schema): Schema => ({ allOf: [ref(kind), { properties }] });
  const stepsOf = (kind: 'task' | 'handler'): Schema => {
    const steps = ref(`${kind}s`);
    return listOf(
      { ...nest('block', { block: steps, rescue: steps, always: steps }), required: ['block'] },
      { ...nest(kind, { loop_control: ref('loop_control') }), not: { required: ['block'] } },
    );
  };
  const [tasks, handlers, roles] = [ref('tasks'), ref('handlers'), listOf({ type: 'string' }, ref('role'))];
  const definitions = { ...nodeSchemas(), tasks: stepsOf('task'), handlers: stepsOf('handler') };
  const file = (title: string, schema: Schema): Schema => ({
    $schema: 'http://json-schema.org/draft-07/schema#',
    title,
    allOf: [schema],
    definitions,
  });
  const play = nest('play', { pre_tasks: tasks, tasks, post_tasks: tasks, handlers, roles });
  const qualifiedImport = { type: 'object', required: ['ansible.builtin.import_playbook'] };
  return {
    playbook: file('A Conn3x playbook', listOf(play, ref('import_playbook'), qualifiedImport)),
    tasks: file('A Conn3x task file', tasks),
    handlers: file('A Conn3x handler file', handlers),
    'role-meta': file("A Conn3x role's meta/main.yml", nest('role_meta', { dependencies: roles })),
  };
}
