import { UserError } from '../../errors/user-error.js';
import type { CommandResult } from '../access.js';
import { stdoutText } from '../command-result.js';
import { sh, type Script } from '../script.js';
import type { Payload } from './payload.js';

/** A folder on the host. Files are added to it and never replaced. */
interface Folder {
  readonly path: string;
  readonly files: Map<string, Buffer>;
}

type Upload = (script: Script, stdin: Buffer) => Promise<CommandResult>;
type Work = (folder: string) => Promise<CommandResult>;

const GONE = 121;

/** What one shell has been sent. It removes those folders when it ends. */
export class Uploads {
  private readonly folders = new Set<Folder>();

  /** Sends what the host lacks of a payload, and then does `work`. If the upload fails, that is the result. */
  async use(payload: Payload, upload: Upload, work: Work): Promise<CommandResult> {
    const known = [...this.folders].find((folder) => accepts(folder, payload));
    if (known) {
      const result = await useAgain(known, payload, upload, work);
      if (!isGone(result)) return result;
      this.folders.delete(known);
    }
    const { script, stdin } = payload.unpack(payload.files);
    const made = await upload(intoNewFolder(payload.makeFolder, script), stdin);
    if (made.code !== 0) return made;
    const path = stdoutText(made);
    this.folders.add({ path, files: new Map(payload.files) });
    const result = await work(path);
    if (isGone(result)) throw new UserError(`${path} was removed while the task ran`);
    return result;
  }
}

/** After a folder has gone, another user of a shared /tmp could make one of its name. */
export function isOurs(folder: string): Script {
  return sh`[ -d ${folder} ] && [ -O ${folder} ] && [ ! -h ${folder} ]`;
}

/** A script with `$conn3x_files` set. */
export function within(folder: string, script: Script): Script {
  return sh`conn3x_files=${folder}
    ${isOurs(folder)} || { printf gone; exit ${GONE}; }
    ${script}`;
}

/** Two roles may each have a file of one name. They then need a folder each. */
function accepts({ files }: Folder, payload: Payload): boolean {
  return [...payload.files].every(([path, content]) => files.get(path)?.equals(content) ?? true);
}

async function useAgain({ path, files }: Folder, payload: Payload, upload: Upload, work: Work): Promise<CommandResult> {
  const lacking = new Map([...payload.files].filter(([name]) => !files.has(name)));
  if (lacking.size > 0) {
    const { script, stdin } = payload.unpack(lacking);
    const sent = await upload(within(path, script), stdin);
    if (sent.code !== 0) return sent;
    for (const [name, content] of lacking) files.set(name, content);
  }
  return work(path);
}

function intoNewFolder(makeFolder: Script, unpack: Script): Script {
  return sh`conn3x_files=$( ${makeFolder} ) || exit
    trap 'rm -rf -- "$conn3x_files"' EXIT
    (${unpack}) >&2 || exit
    printf %s "$conn3x_files" && trap - EXIT`;
}

function isGone(result: CommandResult): boolean {
  return result.code === GONE && stdoutText(result) === 'gone';
}
