import type { CommandOptions, CommandResult } from '../access.js';
import type { Script } from '../script.js';
import { buildRequest, inlineStart, INLINE_INPUT_BYTES, resultAt, type RequestContext } from '../shell/request.js';
import type { LentShell } from '../shell/session.js';
import type { Payload } from './payload.js';
import { within } from './uploads.js';

/** Uploads what the shell lacks, and then has its server do the work, or else runs the script. */
export function runWithPayload(
  { uploads, server, send }: LentShell,
  script: Script,
  options: CommandOptions & { readonly payload: Payload },
  context: RequestContext,
): Promise<CommandResult> {
  const upload = async (unpack: Script, stdin: Buffer): Promise<CommandResult> => {
    const unpacking = { stdin, usersCommand: options.usersCommand, leavesNothing: true };
    return resultAt(
      0,
      await send([buildRequest(unpack, unpacking, { kind: 'run', environment: context.environment })]),
    );
  };
  return uploads.use(options.payload, upload, async (folder) => {
    const { server: call } = options;
    if (call && call.line.length <= INLINE_INPUT_BYTES) {
      const result = await server.call(
        folder,
        inlineStart(within(folder, call.start), options, context),
        call.line,
        send,
      );
      if (result) return result;
    }
    return resultAt(0, await send([buildRequest(within(folder, script), { ...options, upload: folder }, context)]));
  });
}
