import { arg } from '../arguments.js';
import { defineModule, ModuleFailure } from '../module.js';

const WITH_PORT = /^(?:\[([\da-f:.]+)\]|([^:[\]]+)):(\d+)$/i;

export const addHost = defineModule({
  name: 'ansible.builtin.add_host',
  args: {
    name: arg.string().alias('host', 'hostname'),
    groups: arg.list(arg.string()).alias('group', 'groupname').default([]),
  },
  takesOtherArguments: true,

  inspect: () => undefined,

  plan(args, _state, { otherArguments }) {
    const [, bracketed, plain, port] = WITH_PORT.exec(args.name) ?? [];
    const name = bracketed ?? plain ?? args.name;
    if (name === '') throw new ModuleFailure('Invalid empty host name provided');
    const groups = [...new Set(args.groups.map((group) => group.trim()))].filter((group) => group !== '');
    const variables = new Map(otherArguments);
    if (port !== undefined) variables.set('ansible_ssh_port', BigInt(port));
    return {
      result: { add_host: { host_name: name, groups, host_vars: variables } },
      changes: [],
      effects: [{ kind: 'add-host', name, groups, variables }],
    };
  },
});
