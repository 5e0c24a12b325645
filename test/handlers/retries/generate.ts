import fc from 'fast-check';

// Playbooks in the forms that real roles use. Each handler and migration is a `debug` that says what it ran for, and
// `-e break_at=N` fails the Nth of the places where a run can break.

export interface Generated {
  files: Record<string, string>;
  /** How many values `break_at` can take. */
  breaks: number;
}

const form = fc.oneof(
  fc.record({ kind: fc.constantFrom('copy', 'command'), notify: fc.constantFrom('shared', 'topic', 'build') }),
  fc.record({ kind: fc.constant('loop'), converged: fc.subarray(['a', 'b', 'c'], { maxLength: 2 }) }),
  fc.record({ kind: fc.constantFrom('migration', 'fact', 'rescue', 'guarded', 'sibling', 'flush') }),
  fc.record({
    kind: fc.constant('role'),
    how: fc.constantFrom('include', 'loop', 'import'),
    converged: fc.constantFrom('a', 'b', 'none'),
  }),
);

export const playbookShape = fc.record({
  forms: fc.array(form, { minLength: 2, maxLength: 5 }),
  hosts: fc.constantFrom('h1', 'web'),
  play: fc.constantFrom({}, {}, { serial: 1 }, { strategy: 'free' }),
  isWrapped: fc.boolean(),
});

export function generate({ forms, hosts, play, isWrapped }): Generated {
  const files = {};
  let breaks = 0;
  const isBroken = () =>
    `break_at | default(-1) | int == ${breaks++} and inventory_hostname == ansible_play_hosts_all[-1]`;
  const breakHere = () => ({ name: 'Break', fail: null, when: isBroken() });
  const says = (name, what = '', more = {}) => ({ name, debug: { msg: `${name} ${what}`.trim() }, ...more });
  const fragile = (name, what = '', more = {}) => says(name, what, { failed_when: isBroken(), ...more });
  const copy = (file) => ({ content: 'new', dest: `{{ inventory_hostname }}.${file}` });
  const converge = (file) => ['h1', 'h2'].forEach((host) => (files[`${host}.${file}`] = 'new'));

  const handlers: object[] = [
    fragile('shared'),
    ...['first listener', 'second listener'].map((name) => fragile(name, '', { listen: 'topic' })),
    { name: 'build', copy: copy('built'), notify: 'after build' },
    fragile('after build'),
  ];

  function tasksOf(shape, n: number): object[] {
    const [name, own, result] = [`Task ${n}`, `restart${n}`, `result${n}`];
    const notifier = { name, copy: copy(n), register: result, notify: own };
    switch (shape.kind) {
      case 'copy':
        return [{ name, copy: copy(n), notify: shape.notify }];
      case 'command': {
        const file = copy(n).dest;
        return [{ name, command: { cmd: `touch ${file}`, creates: file }, notify: shape.notify }];
      }
      case 'loop':
        for (const item of shape.converged) converge(`${n}.${item}`);
        handlers.push(says(own, '{{ item.item }}', { loop: `{{ ${result}.results | select('changed') }}` }));
        return [
          {
            ...notifier,
            copy: {
              ...copy(`${n}.{{ item }}`),
              validate: `{{ 'false' if item == 'c' and ${isBroken()} else 'true' }} %s`,
            },
            loop: ['a', 'b', 'c'],
          },
        ];
      case 'migration':
        handlers.push(says(own));
        return [notifier, breakHere(), fragile(`migrate${n}`, '', { when: `${result} is changed` })];
      case 'fact':
        handlers.push(says(own, '', { when: `dirty${n} | default(false)` }));
        return [notifier, breakHere(), { set_fact: { [`dirty${n}`]: `{{ ${result} is changed }}` } }];
      case 'rescue':
        handlers.push(says(own));
        return [{ block: [{ name: `Try ${n}`, command: 'false', notify: 'shared' }], rescue: [notifier] }];
      case 'guarded':
        handlers.push(says(own));
        return [
          { stat: { path: copy(n).dest }, register: `found${n}` },
          { ...notifier, when: `not found${n}.stat.exists` },
        ];
      case 'sibling':
        handlers.push(
          { name: `probe${n}`, listen: own, stat: { path: '.' }, register: `probed${n}` },
          fragile(`bounce${n}`, '', { listen: own, when: `probed${n}.stat.exists` }),
        );
        return [notifier];
      case 'flush':
        return [{ meta: 'flush_handlers' }];
      default:
        return roleTwice(shape, n);
    }
  }

  function roleTwice({ how, converged }, n: number): object[] {
    const name = `service${n}`;
    // An imported role's handlers are all in the table from the start, so each needs a name of its own.
    const handler = how === 'import' ? `restart${n} {{ instance }}` : `restart${n}`;
    converge(`${n}.${converged}`);
    files[`roles/${name}/handlers/main.yml`] = JSON.stringify([
      { name: handler, debug: { msg: `restart${n} {{ instance }}` } },
    ]);
    files[`roles/${name}/tasks/main.yml`] = JSON.stringify([
      { name: 'Configure', copy: copy(`${n}.{{ instance }}`), notify: handler },
      ...['a', 'b'].map((instance) => ({ name: 'Break', fail: null, when: [`instance == '${instance}'`, isBroken()] })),
      { meta: 'flush_handlers' },
    ]);
    if (how === 'loop') return [{ include_role: { name }, loop: ['a', 'b'], loop_control: { loop_var: 'instance' } }];
    return ['a', 'b'].map((instance) => ({ [`${how}_role`]: { name }, vars: { instance } }));
  }

  const body = forms.flatMap((shape, n) => [...tasksOf(shape, n), breakHere()]);
  const tasks = isWrapped ? [{ block: body, rescue: [{ fail: { msg: 'rolled back' } }] }] : body;
  files['site.yml'] = JSON.stringify([{ hosts, gather_facts: false, ...play, tasks, handlers }]);
  return { files, breaks };
}
