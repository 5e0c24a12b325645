import type { CommandResult } from '../../host/access.js';
import { fromJson, JsonError } from '../../values/json.js';
import { toText } from '../../values/print.js';
import { isTruthy } from '../../values/truth.js';
import { isDict, type Dict, type Fields, type Value } from '../../values/value.js';
import { at } from './routing.js';

// A host must not be able to redirect the run, or choose what the controller connects to and executes.
const RESERVED_KEY = /^(add_host|add_group)$/;
const RESERVED_FACT =
  /^ansible_(host|port|user|password|connection|timeout|pipelining|private_key.*|remote_tmp|async_dir|shell_.*|become.*|su(do)?(_.*)?|(ssh_(?!host_key_)|paramiko_|docker_|podman_|winrm_).*|.*_interpreter|playbook_python)$/;

/** A module's result, from what it printed. */
export function moduleReply(outcome: CommandResult): Fields {
  const found = resultIn(outcome.stdout.toString());
  if (found === undefined) return breakdown(outcome);
  const { result, after } = found;
  const warnings = [
    ...messagesIn(result.get('warnings')),
    ...messagesIn(result.get('deprecations')).map((text) => `Deprecated: ${text}`),
    ...(after === '' ? [] : [`Module invocation had junk after the JSON data: ${after}`]),
    ...removeReserved(result, RESERVED_KEY),
    ...removeReserved(result.get('ansible_facts'), RESERVED_FACT),
  ];
  removeInternal(result);
  const rc = result.get('rc') ?? 0n;
  const failed = result.has('failed') ? isTruthy(result.get('failed') ?? false) : rc !== 0n && rc !== '0';
  const results = result.get('results');
  return {
    ...(failed && { msg: 'the module failed and gave no reason' }),
    ...Object.fromEntries(result),
    // `results` is a loop's, unless it is a list.
    ...(results !== undefined && !Array.isArray(results) && { results: undefined, ansible_module_results: results }),
    changed: isTruthy(result.get('changed') ?? false),
    failed,
    exception: exceptionText(result.get('exception')),
    invocation: undefined,
    deprecations: result.has('deprecations') ? deprecationsIn(result.get('deprecations')) : undefined,
    warnings: warnings.length > 0 ? warnings : undefined,
  };
}

/** Lines before and after the JSON are tolerated, as in Ansible: libraries print warnings. */
function resultIn(output: string): { result: Dict; after: string } | undefined {
  const start = output.search(/^[ \t]*\{/m);
  const end = Array.from(output.matchAll(/\}[ \t\r]*$/gm)).at(-1)?.index;
  if (start < 0 || end === undefined) return undefined;
  try {
    const result = fromJson(output.slice(start, end + 1));
    return isDict(result) ? { result, after: output.slice(end + 1).trim() } : undefined;
  } catch (error) {
    if (error instanceof JsonError) return undefined;
    throw error;
  }
}

function breakdown({ code, stdout, stderr }: CommandResult): Fields {
  const [output, errors] = [stdout.toString(), stderr.toString()];
  const lastLine = (text: string): string | undefined => text.trim().split('\n').at(-1) || undefined;
  const crashed = /^(Traceback \(most recent call last\):|SyntaxError: )/m.test(errors);
  const said = lastLine(errors) ?? lastLine(output) ?? `it printed nothing and ended with exit code ${code}`;
  return {
    changed: false,
    failed: true,
    msg: `${crashed ? 'Module failed' : 'Module result deserialization failed'}: ${said}`,
    rc: BigInt(code),
    module_stdout: output,
    module_stderr: errors,
    exception: crashed ? errors : undefined,
  };
}

/** ansible-core has sent these as text, as dicts with `msg`, and since 2.19 as dicts around an `event`. */
function messageOf(notice: Value): string {
  return toText(at(notice, ['event', 'msg']) ?? at(notice, ['msg']) ?? notice);
}

function messagesIn(notices: Value | undefined): string[] {
  return [notices ?? []].flat().map(messageOf);
}

function deprecationsIn(notices: Value | undefined): Fields[] {
  return [notices ?? []].flat().map((notice) => ({
    msg: messageOf(notice),
    version: at(notice, ['version']),
    date: at(notice, ['date']),
    collection_name: at(notice, ['deprecator', 'resolved_name']) ?? at(notice, ['collection_name']),
  }));
}

function exceptionText(exception: Value | undefined): string | undefined {
  return exception === undefined || exception === null ? undefined : messageOf(exception);
}

/** Such keys are between Ansible and its modules, and no part of a result. */
function removeInternal(value: Value): void {
  removeReserved(value, /^_ansible_/);
  if (isDict(value) || Array.isArray(value)) for (const item of value.values()) removeInternal(item);
}

function removeReserved(values: Value | undefined, reserved: RegExp): string[] {
  if (!isDict(values)) return [];
  const keys = [...values.keys()].filter((key) => reserved.test(toText(key)));
  for (const key of keys) values.delete(key);
  return keys.map((key) => `Removed restricted key from module data: ${toText(key)}`);
}
