import { sh } from '../../host/script.js';
import { arg } from '../arguments.js';
import { defineModule, ModuleFailure, type Change } from '../module.js';
import { complaintOf } from './programs.js';
import { pause, pollHost, secondsSince } from './reconnect.js';

export const waitForConnection = defineModule({
  name: 'ansible.builtin.wait_for_connection',
  args: {
    connect_timeout: arg.integer().default(5),
    delay: arg.integer().default(0),
    sleep: arg.integer().default(1),
    timeout: arg.integer().default(600),
  },
  isAction: () => true,
  inspect: () => undefined,

  plan(args, _, { signal }) {
    const waiting: Change = {
      summary: 'wait until the host can be reached',
      opaque: true,
      async apply(writer) {
        const start = performance.now();
        await pause(args.delay, signal);
        // A login that outlived a restart of sshd says nothing about the next one.
        await writer.disconnect();
        const obstacle = await pollHost(writer, {
          script: sh`:`,
          objection: (outcome) => (outcome.code === 0 ? undefined : complaintOf(outcome)),
          timeoutSeconds: args.timeout,
          connectSeconds: args.connect_timeout,
          pauseSeconds: args.sleep,
          signal,
        });
        const elapsed = secondsSince(start);
        if (obstacle !== undefined)
          throw new ModuleFailure(`timed out waiting for ping module test: ${obstacle}`, { elapsed });
        return { changed: false, elapsed };
      },
    };
    return { result: {}, changes: [waiting] };
  },
});
