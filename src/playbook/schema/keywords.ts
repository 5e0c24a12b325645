/** Where a keyword may stand. A `role` is an entry of `roles` or `dependencies`. */
export type Place = 'play' | 'role' | 'block' | 'task' | 'handler' | 'import_playbook';

export type Shape = keyof typeof SHAPES;

export interface KeywordDefinition {
  readonly places: readonly Place[];
  readonly shape: Shape;
  readonly meaning: string;
  /** Tasks take it from what is around them, and the innermost wins. */
  readonly inherited?: true;
  /** A dynamic include may carry it. */
  readonly onInclude?: true;
  /** Ansible does not know it. */
  readonly ours?: true;
}

const TEMPLATE = '\\{[{%]';
const scalar = ['string', 'number', 'boolean'] as const;

/** Each kind of value, as JSON Schema, with the words for it in an error. Null always means "not given". */
export const SHAPES = {
  boolean: {
    description: 'true or false',
    type: ['boolean', 'string', 'integer', 'null'],
    pattern: `^([Yy]([Ee][Ss])?|[Nn][Oo]?|[Tt](rue|RUE)?|[Ff](alse|ALSE)?|[Oo]([Nn]|ff|FF)|[01])$|${TEMPLATE}`,
    minimum: 0,
    maximum: 1,
  },
  number: { description: 'a number', type: ['number', 'string', 'null'], pattern: `^\\s*-?[0-9.]+\\s*$|${TEMPLATE}` },
  percentage: { description: 'a percentage', type: ['number', 'string', 'null'], pattern: `^[0-9.]+%?$|${TEMPLATE}` },
  text: { description: 'text', type: [...scalar, 'null'] },
  texts: {
    description: 'text or a list of it',
    type: [...scalar, 'array', 'null'],
    items: { type: [...scalar, 'null'] },
  },
  nestedTexts: { description: 'text or a list of it', type: ['string', 'number', 'array', 'null'] },
  conditions: {
    description: 'a condition or a list of them',
    type: [...scalar, 'array', 'null'],
    items: { type: [...scalar, 'null'] },
  },
  mapping: { description: 'a mapping', type: ['object', 'null'] },
  mappingOrTemplate: { description: 'a mapping', type: ['object', 'string', 'null'], pattern: TEMPLATE },
  mappings: { description: 'a mapping or a list of them', type: ['object', 'array', 'string', 'null'] },
  textOrMapping: { description: 'text or a mapping', type: ['string', 'object'] },
  list: { description: 'a list', type: ['array', 'null'] },
  any: { description: 'any value' },
} as const;

const TASK = ['task', 'handler'] as const;
const ALL = ['play', 'role', 'block', ...TASK] as const;
const BELOW_PLAY = ['role', 'block', ...TASK] as const;
const PLAY = ['play'] as const;

const inherited = (places: readonly Place[], shape: Shape, meaning: string): KeywordDefinition => ({
  places,
  shape,
  meaning,
  inherited: true,
});
const own = (places: readonly Place[], shape: Shape, meaning: string): KeywordDefinition => ({
  places,
  shape,
  meaning,
});
const onInclude = (definition: KeywordDefinition): KeywordDefinition => ({ ...definition, onInclude: true });
const ours = (definition: KeywordDefinition): KeywordDefinition => ({ ...definition, ours: true });

/** Every keyword. The schemas, the loader's inheritance and the table in `ansible-compat.md` all come from here. */
export const KEYWORDS: ReadonlyMap<string, KeywordDefinition> = new Map(
  Object.entries({
    action: onInclude(own(TASK, 'textOrMapping', 'The module and its arguments.')),
    after: onInclude(ours(own(['handler'], 'texts', 'Handlers or topics that run before this one in a flush.'))),
    always: own(['block'], 'list', 'Tasks that run whether or not the block failed.'),
    any_errors_fatal: inherited(ALL, 'boolean', 'A failure on one host fails all hosts of the batch.'),
    args: onInclude(own(TASK, 'mappingOrTemplate', 'More arguments for the module.')),
    async: own(TASK, 'number', 'Runs the task in the background, for at most this many seconds.'),
    become: inherited(ALL, 'boolean', 'Acts as another user.'),
    become_exe: inherited(ALL, 'text', 'The program that changes user.'),
    become_flags: inherited(ALL, 'text', 'Flags for that program.'),
    become_method: inherited(ALL, 'text', '`sudo`, `su` or `doas`.'),
    become_user: inherited(ALL, 'text', 'The user to act as.'),
    block: own(['block'], 'list', 'Tasks that share keywords and error handling.'),
    changed_when: own(TASK, 'conditions', 'Decides whether the task counts as changed.'),
    check_mode: inherited(ALL, 'boolean', 'Overrides `--check`.'),
    collections: onInclude(own(ALL, 'texts', 'Collections in which short names are looked for.')),
    connection: inherited(ALL, 'text', 'How hosts are reached.'),
    debugger: onInclude(own(ALL, 'text', 'Only `never`: there is no debugger.')),
    delay: own(TASK, 'number', 'Seconds between retries.'),
    delegate_facts: inherited(BELOW_PLAY, 'boolean', 'Gives the facts to the delegate.'),
    delegate_to: inherited(BELOW_PLAY, 'text', 'The host to act on instead.'),
    diff: inherited(ALL, 'boolean', 'Overrides `--diff`.'),
    durable_handlers: ours(own(PLAY, 'boolean', 'Records on each host the handlers that it is owed.')),
    environment: own(ALL, 'mappings', 'Environment variables for commands on the host.'),
    fact_path: own(PLAY, 'text', 'The directory of local facts.'),
    failed_when: own(TASK, 'conditions', 'Decides whether the task counts as failed.'),
    force_handlers: own(PLAY, 'boolean', 'Runs notified handlers on hosts that failed.'),
    gather_facts: own(PLAY, 'boolean', 'Gathers facts first.'),
    gather_subset: own(PLAY, 'texts', 'Which facts to gather.'),
    gather_timeout: own(PLAY, 'number', 'Seconds that gathering may take.'),
    handlers: own(PLAY, 'list', 'Tasks that run when notified.'),
    hosts: own(PLAY, 'texts', 'The hosts of the play.'),
    ignore_errors: onInclude(inherited(ALL, 'boolean', 'Goes on after a failure.')),
    ignore_unreachable: inherited(ALL, 'boolean', 'Goes on when the host cannot be reached.'),
    import_playbook: own(['import_playbook'], 'text', 'A playbook whose plays run here.'),
    listen: onInclude(own(['handler'], 'texts', 'Topics that notify this handler.')),
    local_action: own(TASK, 'textOrMapping', '`action`, delegated to localhost.'),
    loop: onInclude(own(TASK, 'any', 'Runs the task for each item of a list.')),
    loop_control: onInclude(own(TASK, 'mapping', 'Names, labels and pauses of a loop.')),
    max_fail_percentage: own(PLAY, 'percentage', 'Ends the run when more of a batch has failed.'),
    module_defaults: own(ALL, 'mappings', 'Default arguments, by module.'),
    name: onInclude(own([...ALL, 'import_playbook'], 'text', 'Shown in the output. Handlers are notified by it.')),
    no_log: onInclude(inherited(ALL, 'boolean', 'Keeps results, diffs and labels out of all output.')),
    notify: inherited(['block', ...TASK], 'texts', 'Handlers or topics to queue when the task changes something.'),
    only: ours(own(['task'], 'texts', 'On `meta: flush_handlers`, the handlers or topics to flush.')),
    order: own(PLAY, 'text', 'The order of the hosts.'),
    poll: own(TASK, 'number', 'Seconds between looks at an `async` task; 0 does not wait.'),
    port: inherited(ALL, 'number', 'The SSH port.'),
    post_tasks: own(PLAY, 'list', 'Tasks after `tasks` and their handlers.'),
    pre_tasks: own(PLAY, 'list', 'Tasks before the roles.'),
    register: onInclude(own(TASK, 'text', 'The variable that gets the result.')),
    remote_user: inherited(ALL, 'text', 'The user to log in as.'),
    rescue: own(['block'], 'list', 'Tasks that run when the block failed.'),
    retries: own(TASK, 'number', 'How often to try again.'),
    roles: own(PLAY, 'list', 'Roles that run before `tasks`.'),
    run_once: onInclude(inherited(ALL, 'boolean', 'Runs on the first host of the batch, for all.')),
    serial: own(PLAY, 'texts', 'The sizes of the batches.'),
    strategy: own(PLAY, 'text', '`linear`, `free` or `host_pinned`.'),
    subscribe: onInclude(ours(own(['task'], 'texts', 'Earlier tasks whose change fires this one.'))),
    tags: onInclude(own([...ALL, 'import_playbook'], 'nestedTexts', 'Labels for `--tags` and `--skip-tags`.')),
    tasks: own(PLAY, 'list', 'The tasks of the play.'),
    throttle: inherited(ALL, 'number', 'How many hosts may run a task at once.'),
    timeout: onInclude(inherited(ALL, 'number', 'Seconds after which a task is ended and fails.')),
    track_handlers: ours(own(PLAY, 'boolean', 'Also runs a handler when its tasks are first applied.')),
    triggers: ours(own(TASK, 'any', 'Runs the task only when this value has changed.')),
    until: own(TASK, 'conditions', 'Retries the task until this holds.'),
    validate_argspec: own(PLAY, 'text', "Checks the play's variables against a spec in `PLAYBOOK.meta.yml`."),
    vars: onInclude(own([...ALL, 'import_playbook'], 'mapping', 'Variables.')),
    vars_files: own(PLAY, 'nestedTexts', 'Files of variables.'),
    vars_prompt: own(PLAY, 'mappings', 'Variables to ask the operator for.'),
    when: onInclude(own([...BELOW_PLAY, 'import_playbook'], 'conditions', 'Runs only where this holds.')),
  }),
);

export function keywordsAt(place: Place): string[] {
  return [...KEYWORDS].filter(([, { places }]) => places.includes(place)).map(([name]) => name);
}
