import { STATUS_CODES } from 'node:http';
import type { CommandOptions, CommandResult } from '../../../host/access.js';
import { delivery, sizeOf } from '../../../host/files/content.js';
import { draftName, operand } from '../../../host/files/paths.js';
import { NOTHING, parseRecords, record, recordContent, recordOutput } from '../../../host/files/records.js';
import { step } from '../../../host/files/steps.js';
import { sh, type Script } from '../../../host/script.js';
import { ModuleFailure } from '../../module.js';
import { clientCall } from './clients.js';
import { withoutUserInfo, type Header, type Hop } from './request.js';

/** Runs a script on the host: as a query if the request may be repeated, else as a change. */
export type ScriptRunner = (script: Script, options: CommandOptions) => Promise<CommandResult>;

export interface BodyHandling {
  /** Brings the body to the controller, whatever the status: always, or only if its type may be JSON. */
  readonly read?: boolean | 'json' | undefined;
  /**
   * Runs once a successful response has arrived whole in the file `"$w/body"`. The folder `"$w"` is removed
   * afterwards unless this sets `keep=1`, and then when the run ends.
   */
  readonly onSuccess?: Script | undefined;
  /** Where `"$w"` is made. */
  readonly workIn?: string | undefined;
}

export interface Reply {
  /** `undefined` if nothing answered, and for `file:` and `ftp:`. */
  readonly status: number | undefined;
  readonly reason: string;
  readonly headers: readonly Header[];
  /** Why there is no whole response. */
  readonly fault: string | undefined;
  readonly body: Buffer | undefined;
  /** The folder `"$w"`, and the records that `onSuccess` printed. */
  readonly folder: string;
  readonly records: ReadonlyMap<string, string>;
}

/** Makes one request from the host, in one round trip. */
export async function exchange(runScript: ScriptRunner, hop: Hop, handling: BodyHandling): Promise<Reply> {
  const name = draftName('.download');
  // /tmp is often held in memory, which a large download would fill.
  const parents = handling.workIn === undefined ? ['/var/tmp', '/tmp'] : [operand(handling.workIn)];
  const upload = hop.body && delivery(hop.body);
  const script = sh`for w in ${parents}; do [ ! -w "$w" ] || break; done; w=$w/${name} keep= since= status= packed= json=
${step(sh`mkdir -m 700 "$w"`, 'cannot make a temporary directory')}
trap '[ -n "$keep" ] || rm -rf "$w"' EXIT; trap 'exit 1' HUP INT PIPE TERM
${record('folder', sh`"$w"`)}; : >"$w/headers"; : >"$w/body"
${upload && hop.body ? storeUpload(upload.command, sizeOf(hop.body)) : NOTHING}
${hop.unlessOlderThan === undefined ? NOTHING : conditionOn(hop.unlessOlderThan)}
${clientCall(hop)}
${record('client', sh`"$client"`)}; ${record('code', sh`"$code"`)}
[ "$code" = 0 ] || { ${recordOutput('log', sh`cat "$w/log"`)}; }
${recordOutput('headers', SCAN_HEADERS)}
${hop.decompress === false ? NOTHING : UNPACK}
${handling.onSuccess ? sh`case $code:$status in 0: | 0:2??) ${handling.onSuccess} ;; esac` : NOTHING}
${handling.read === 'json' ? sh`[ -n "$json" ] || exit 0` : NOTHING}
${handling.read ? recordContent(sh`cat "$w/body"`) : NOTHING}`;
  const temporary = parents.map((parent) => `${parent}/${name}`);
  return replyOf(hop, await runScript(script, { stdin: upload?.stdin, temporary }));
}

function storeUpload(command: Script, size: number): Script {
  return step(
    sh`${command} >"$w/request" && [ "$(wc -c <"$w/request")" -eq ${size} ]`,
    'cannot read what is to be sent',
  );
}

function conditionOn(path: string): Script {
  const file = operand(path);
  return sh`[ ! -f ${file} ] || since=$(date -u -r ${file} '+If-Modified-Since: %a, %d %b %Y %H:%M:%S GMT')`;
}

const SCAN_HEADERS = sh`while IFS= read -r line; do
printf '%s\n' "$line"
case \${line#  } in
HTTP/*) status=\${line#*HTTP/* }; status=\${status%%[!0-9]*} packed= json= ;;
[Cc]ontent-[Ee]ncoding:*gzip* | CONTENT-ENCODING:*gzip*) packed=1 ;;
*:*json* | *:*JSON* | *:*javascript*) json=1 ;;
esac
done <"$w/headers"`;

const UNPACK = sh`if [ -n "$packed" ] && [ "$code" = 0 ] && [ -s "$w/body" ]; then
${step(sh`gzip -dc <"$w/body" >"$w/plain" && mv -f "$w/plain" "$w/body"`, 'cannot decompress the response')}
fi`;

function replyOf({ url }: Hop, { code, stdout, stderr }: CommandResult): Reply {
  const { fields, content } = parseRecords(stdout);
  const obstacle = fields.get('lacks') ?? (code === 0 ? undefined : `${fields.get('failed') ?? 'failed'}: ${stderr}`);
  if (obstacle !== undefined) throw new ModuleFailure(`cannot request ${withoutUserInfo(url)}: ${obstacle.trim()}`);
  const client = fields.get('client') ?? '';
  const head = lastResponseHead(fields.get('headers') ?? '', client);
  const fault = faultOf(client, Number(fields.get('code')), head.status, fields.get('log') ?? '');
  return { ...head, fault, body: content, folder: fields.get('folder') ?? '', records: fields };
}

/** A proxy's answer, a `100 Continue` or a redirect may come before the response. wget indents what it quotes. */
function lastResponseHead(printed: string, client: string): Pick<Reply, 'status' | 'reason' | 'headers'> {
  const all = printed.split(/\r?\n/);
  const quoted = isWget(client) ? all.filter((line) => line.startsWith('  ')).map((line) => line.slice(2)) : all;
  const start = quoted.findLastIndex((line) => line.startsWith('HTTP/'));
  const [, status, reason] = /^\S+ (\d{3}) ?(.*)/.exec(quoted[start] ?? '') ?? [];
  if (status === undefined) return { status: undefined, reason: '', headers: [] };
  const headers = quoted.slice(start + 1).flatMap((line): Header[] => {
    const [, name, value = ''] = /^([^\s:]+):\s*(.*)/.exec(line) ?? [];
    return name === undefined ? [] : [[name, value.trimEnd()]];
  });
  return { status: Number(status), reason: reason || (STATUS_CODES[status] ?? ''), headers };
}

// Playbooks search the message of a failed request for these words of Python's.
const FAULT_NAMES: readonly (readonly [RegExp, string])[] = [
  [/timed out|too slow|Timeout was reached/i, 'timed out'],
  [
    /subject name|common name|mismatch/i,
    '[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: Hostname mismatch',
  ],
  [/certificate/i, '[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed'],
  [/resolve|bad address/i, 'Name or service not known'],
  [/refused|Could(n't| not) connect to server/i, 'Connection refused'],
];

function isWget(client: string): boolean {
  return client === 'wget' || client === 'busybox';
}

function faultOf(client: string, code: number, status: number | undefined, log: string): string | undefined {
  // wget also ends with an error when it was answered with one.
  if (code === 0 || (isWget(client) && status !== undefined && status >= 300)) return undefined;
  const complaints = log.split('\n').filter((line) => /^\S/.test(line) && !line.includes('://'));
  const said = (client === 'curl' ? complaints[0] : complaints.join(' ')) || `${client} ended with exit code ${code}`;
  if (status !== undefined) return `Incomplete read of the response (${said})`;
  const name = FAULT_NAMES.find(([pattern]) => pattern.test(said))?.[1];
  return name === undefined ? said : `${name} (${said})`;
}
