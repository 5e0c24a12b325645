import type { CommandResult } from '../access.js';
import { printfFormat, sh, type Script } from '../script.js';
import { shellRequest, type Request, type Send } from '../shell/request.js';
import { isOurs } from './uploads.js';

// No process can end with this code.
const NOT_TAKEN = 256;

/** The program that one shell keeps beside it. There is one at a time, and it ends with the shell. */
export class Server {
  private running: string | undefined;
  private readonly unable = new Set<string>();

  /** Gives nothing if no server took the line, and so nothing has run. `subshell` is how the server starts. */
  async call(folder: string, subshell: Script, line: string, send: Send): Promise<CommandResult | undefined> {
    const start = startRequest(folder, subshell);
    if (this.unable.has(start.text)) return undefined;
    const call = callRequest(line);
    // A server that finds itself out of date ends without taking the line.
    const answer = this.running === start.text ? taken(await send([call])) : undefined;
    if (answer) return answer;
    this.running = start.text;
    const first = taken(await send([start, call]));
    if (first === undefined) this.unable.add(start.text);
    return first;
  }
}

function taken(results: readonly CommandResult[]): CommandResult | undefined {
  const result = results.at(-1);
  return result?.code === NOT_TAKEN ? undefined : result;
}

/**
 * Without `disown`, bash would report a server's death in the middle of another answer. Without `command`, a failure
 * to open the pipes would end the shell.
 */
function startRequest(folder: string, subshell: Script): Request {
  const [requests, answers] = [`${folder}/requests`, `${folder}/answers`];
  const script = sh`conn3x_stop
    if ${isOurs(folder)} && { [ -p ${answers} ] || mkfifo ${requests} ${answers}; }; then
      { exec <${requests} 9>${answers}; ${subshell}; } &
      conn3x_server=$!
      [ -z "$BASH_VERSION" ] || disown
      command exec 6>${requests} 9<${answers}
    fi
    conn3x_end 0`;
  return shellRequest(script.text, { upload: folder });
}

/** The subshell takes the SIGPIPE if the server has ended. */
function callRequest(line: string): Request {
  return shellRequest(`conn3x_code=${NOT_TAKEN}
    { (printf ${printfFormat(Buffer.from(`${line}\n`))} >&6) && read -r conn3x_line <&9 && { read -r conn3x_code <&9 || conn3x_code=255; }; } 2>/dev/null
    conn3x_end $conn3x_code`);
}
