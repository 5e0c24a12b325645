import type { HostReader, HostWriter } from '../../../host/access.js';
import type { Content } from '../../../host/files/content.js';
import { inspectFile, type InspectedFile } from '../../../host/files/inspect.js';
import { pathInside } from '../../../host/files/paths.js';
import { sh } from '../../../host/script.js';
import { requireFile } from '../../../template/search-path.js';
import type { Fields } from '../../../values/value.js';
import { rule } from '../../argument-rules.js';
import { arg, type ArgumentsOf } from '../../arguments.js';
import { FILE_ATTRIBUTE_ARGUMENTS } from '../../files/attributes.js';
import { localContent } from '../../files/copy/local-source.js';
import { beforeAnyChange } from '../../files/failure.js';
import { inspectedFields, pathFields } from '../../files/path-fields.js';
import { fileAtPath, planContentAtPath, type ContentOptions } from '../../files/plan-content.js';
import { defineModule, ModuleFailure, NothingChanged, type TaskContext } from '../../module.js';
import { HTTP_ARGUMENTS, requestOf } from '../http/arguments.js';
import { headerValues, withoutHeaders, withoutUserInfo, type Header, type HttpRequest } from '../http/request.js';
import { discardBody, fileNameOf, saveBody, savedBody } from '../http/saved-body.js';
import { asChange, describeResponse, isSuccess, send, type HttpResponse } from '../http/send.js';
import { encodeBody } from './body.js';
import { responseFields } from './response-fields.js';

const ARGUMENTS = {
  ...HTTP_ARGUMENTS,
  ...FILE_ATTRIBUTE_ARGUMENTS,
  url_username: arg.string().optional().alias('user'),
  timeout: arg.integer().default(30),
  method: arg.string().default('GET'),
  body: arg.value().optional(),
  body_format: arg.oneOf('form-urlencoded', 'json', 'raw', 'form-multipart').default('raw'),
  src: arg.string().optional(),
  remote_src: arg.boolean().default(false),
  dest: arg.path().optional(),
  return_content: arg.boolean().default(false),
  follow_redirects: arg.oneOf('all', 'no', 'none', 'safe', 'urllib2', 'yes').default('safe'),
  status_code: arg.list(arg.integer()).default([200]),
  creates: arg.path().optional(),
  removes: arg.path().optional(),
  ca_path: arg.path().optional(),
  unix_socket: arg.path().optional(),
};

type UriArguments = ArgumentsOf<typeof ARGUMENTS>;

export const uri = defineModule({
  name: 'ansible.builtin.uri',
  args: ARGUMENTS,
  rules: [
    rule.exclusive('body', 'src'),
    ({ values }) =>
      /^[a-z]+$/i.test(String(values.method))
        ? undefined
        : "Parameter 'method' needs to be a single word in uppercase, like GET or POST.",
  ],
  isAction: ({ creates, removes }) => creates === undefined && removes === undefined,

  /** Why no request is to be made, if a guard says so. */
  async inspect({ creates, removes }, reader, { reapply, checkMode }) {
    if (reapply || checkMode) return undefined;
    const [made, remaining] = await Promise.all([creates, removes].map((path) => exists(reader, path)));
    if (made === true) return `skipped, since '${creates}' exists`;
    return remaining === false ? `skipped, since '${removes}' does not exist` : undefined;
  },

  plan(args, reasonToSkip, task) {
    if (reasonToSkip !== undefined) return { result: { stdout: reasonToSkip }, changes: [] };
    const summary = `${args.method.toUpperCase()} ${withoutUserInfo(args.url)}`;
    return { result: {}, changes: [{ summary, opaque: true, apply: (writer) => call(writer, args, task) }] };
  },
});

async function exists(reader: HostReader, path: string | undefined): Promise<boolean | undefined> {
  return path === undefined ? undefined : (await reader.query(sh`[ -e ${path} ]`)).code === 0;
}

async function call(writer: HostWriter, args: UriArguments, task: TaskContext): Promise<Fields> {
  const { dest, status_code: accepted } = args;
  const request = await beforeAnyChange(buildRequest(writer, args, task));
  const started = performance.now();
  const onSuccess = dest === undefined ? undefined : saveBody(undefined);
  const response = await send(asChange(writer), request, {
    read: args.return_content || 'json',
    onSuccess,
  });
  const fields = responseFields(response, args.url, args.return_content);
  const isAccepted = accepted.includes(Number(fields.status));
  const result = {
    ...fields,
    elapsed: BigInt(Math.floor((performance.now() - started) / 1000)),
    changed: false,
    ...(dest !== undefined && (await store(writer, dest, response, isAccepted, args, task))),
  };
  if (isAccepted) return result;
  const msg = `Status code was ${fields.status} and not [${accepted.join(', ')}]: ${describeResponse(response)}`;
  if (request.method === 'GET' || request.method === 'HEAD') throw new NothingChanged(msg, { ...result, msg });
  return { ...result, failed: true, msg };
}

async function buildRequest(reader: HostReader, args: UriArguments, task: TaskContext): Promise<HttpRequest> {
  const { src, body_format: format, follow_redirects: policy } = args;
  const base = requestOf(args);
  const { bytes, contentType } = await encodeBody(format, args.body ?? null, task.templater);
  // Only we know the boundary of a multipart body, so there the task's own type does not count.
  const given = format === 'form-multipart' ? withoutHeaders(base.headers, ['content-type']) : base.headers;
  const typed: Header[] =
    contentType && headerValues(given, 'content-type').length === 0 ? [['Content-Type', contentType]] : [];
  const body = src === undefined ? bytes : await sourceContent(reader, src, args, task);
  const method = args.method.toUpperCase();
  // Some servers refuse these methods without a length.
  const empty: Header[] = !body && /^(POST|PUT|PATCH)$/.test(method) ? [['Content-Length', '0']] : [];
  return {
    ...base,
    method,
    headers: [...withoutHeaders(given, ['content-length']), ...typed, ...empty],
    body,
    redirects: policy === 'yes' ? 'all' : policy === 'no' ? 'none' : policy,
    unlessOlderThan: args.force || task.reapply ? undefined : args.dest,
    caPath: args.ca_path,
    unixSocket: args.unix_socket,
  };
}

async function sourceContent(reader: HostReader, src: string, args: UriArguments, task: TaskContext): Promise<Content> {
  if (!args.remote_src) return localContent(requireFile(task.templater, 'files', src), true, task);
  const { status, checksum } = await inspectFile(reader, src, { follow: true, checksum: true });
  if (!status || checksum === undefined) throw new ModuleFailure(`Unable to open source file ${src}`);
  return { on: 'host', path: src, size: status.size, checksum };
}

/** Ansible reports a change whenever it stores a response, even one that the file holds already. */
async function store(
  writer: HostWriter,
  dest: string,
  response: HttpResponse,
  isAccepted: boolean,
  args: UriArguments,
  task: TaskContext,
): Promise<Fields> {
  const inspect = (path: string): Promise<InspectedFile> =>
    inspectFile(writer, path, { follow: true, checksum: true, wanted: args });
  const found = await inspect(dest);
  const file = found.leadsToDirectory ? await inspect(pathInside(dest, fileNameOf(response))) : found;
  const stores = isAccepted && isSuccess(response);
  const place = await fileAtPath(file, args, writer);
  const options: ContentOptions = { ...args, result: ({ status }) => pathFields(status) };
  const [change] = stores ? planContentAtPath(place, savedBody(response), options, task) : [];
  const fields = { ...inspectedFields(place.kept), ...(await change?.apply(writer)) };
  await discardBody(writer, response);
  return { path: file.givenPath, ...fields, changed: stores };
}
