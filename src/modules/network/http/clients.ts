import { operand } from '../../../host/files/paths.js';
import { NOTHING, record } from '../../../host/files/records.js';
import { sh, type Script } from '../../../host/script.js';
import { pythonClient } from './python-client.js';
import { DEFAULT_AGENT, DEFAULT_TIMEOUT_SECONDS, headerValues, percentDecoded, type Hop } from './request.js';

// Each client works in the folder "$w": it sends "$w/request", and leaves "$w/body", "$w/headers" and, in
// "$w/log", its complaints. "$since" holds a header, or nothing. URLs and headers reach it through a pipe, not argv.

/** Makes the request with the best client that the host has, and leaves that client's exit code in `$code`. */
export function clientCall(hop: Hop): Script {
  if (/^file:/i.test(hop.url)) return copyLocalFile(hop.url);
  return sh`${PROXY_VARIABLES}
if command -v curl >/dev/null; then ${curl(hop)}
elif wget --version >/dev/null 2>&1; then ${onlyForCurl(hop) ?? gnuWget(hop)}
elif command -v python3 >/dev/null; then ${onlyForCurl(hop) ?? pythonClient(hop)}
elif command -v wget >/dev/null; then ${busyboxWget(hop)}
else ${record('lacks', 'the host has neither "curl" nor "wget" nor "python3"')}; exit
fi`;
}

// Python also reads these in capitals. wget does not, and curl not for plain HTTP.
const PROXY_VARIABLES = sh`[ -z "\${HTTP_PROXY-}" ] || export http_proxy="\${http_proxy-$HTTP_PROXY}"
[ -z "\${HTTPS_PROXY-}" ] || export https_proxy="\${https_proxy-$HTTPS_PROXY}"
[ -z "\${NO_PROXY-}" ] || export no_proxy="\${no_proxy-$NO_PROXY}"`;

function copyLocalFile(url: string): Script {
  const path = percentDecoded(url.replace(/^file:(\/\/[^/]*)?/i, ''));
  return sh`client=cat; cat ${operand(path)} >"$w/body" 2>"$w/log"; code=$?
${record('length', sh`$(($(wc -c <"$w/body")))`)}`;
}

function curl(hop: Hop): Script {
  const setting = (name: string, value: string | number | undefined): string | false =>
    value !== undefined && `${name} = "${String(value).replace(/[\\"]/g, '\\$&').replaceAll('\n', '\\n')}"`;
  const seconds = hop.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
  const unsent = ['Accept', 'Expect'].filter((name) => headerValues(hop.headers, name.toLowerCase()).length === 0);
  const config = [
    setting('url', hop.url),
    hop.method === 'HEAD' ? 'head' : /^http/i.test(hop.url) && setting('request', hop.method),
    ...hop.headers.map(([name, value]) => setting('header', value === '' ? `${name};` : `${name}: ${value}`)),
    ...unsent.map((name) => setting('header', `${name}:`)),
    setting('user-agent', hop.agent ?? DEFAULT_AGENT),
    setting('connect-timeout', seconds),
    setting('speed-time', seconds),
    setting('speed-limit', 1),
    hop.validateCerts === false && 'insecure',
    hop.useProxy === false && setting('noproxy', '*'),
    hop.useNetrc !== false && 'netrc-optional',
    hop.useGssapi && `negotiate\n${setting('user', ':')}`,
    setting('cacert', hop.caPath),
    setting('cert', hop.clientCert?.replace(/[\\:]/g, '\\$&')),
    setting('key', hop.clientKey),
    setting('ciphers', hop.ciphers?.join(':')),
    setting('unix-socket', hop.unixSocket),
  ];
  return sh`client=curl
printf '%s\n' ${config.filter((line) => typeof line === 'string')} | curl -q -sS -g --http1.1 --path-as-is -K - \
  -D "$w/headers" -o ${hop.method === 'HEAD' ? '/dev/null' : sh`"$w/body"`} \${since:+-H "$since"} \
  ${hop.useNetrc === false ? NOTHING : sh`\${NETRC:+--netrc-file "$NETRC"}`} \
  ${hop.body ? sh`--data-binary "@$w/request"` : NOTHING} 2>"$w/log"; code=$?`;
}

function onlyForCurl(hop: Hop): Script | undefined {
  const lack = hop.unixSocket ? 'unix_socket' : hop.useGssapi && 'use_gssapi';
  return lack ? refusal(lack, '"curl"') : undefined;
}

function gnuWget(hop: Hop): Script {
  const settings = {
    method: hop.method === 'GET' ? undefined : hop.method,
    user_agent: hop.agent ?? DEFAULT_AGENT,
    timeout: hop.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS,
    check_certificate: hop.validateCerts === false ? 'off' : undefined,
    use_proxy: hop.useProxy === false ? 'off' : undefined,
    netrc: hop.useNetrc === false ? 'off' : undefined,
    ca_certificate: hop.caPath,
    certificate: hop.clientCert,
    private_key: hop.clientKey,
    ciphers: hop.ciphers?.join(':'),
  };
  const config = [
    ...Object.entries(settings).flatMap(([name, value]) => (value === undefined ? [] : [`${name} = ${value}`])),
    ...hop.headers.map(([name, value]) => `header = ${name}: ${value}`),
  ];
  // wget reads its settings only from a file that it can map, so they pass through the closed folder.
  return sh`client=wget
printf '%s\n' ${config.map((line) => line.replaceAll('\n', ' '))} >"$w/settings"
printf '%s\n' ${hop.url} | wget --config="$w/settings" -i - -nv -S --tries=1 --max-redirect=0 --content-on-error \
  --auth-no-challenge -e hsts=off -O "$w/body" \${since:+--header "$since"} \
  ${hop.body ? sh`--body-file="$w/request"` : NOTHING} 2>"$w/log"; code=$?
rm -f "$w/settings"; cp "$w/log" "$w/headers"`;
}

/** It takes everything in argv, follows redirects itself, and may be built without a check of certificates. */
function busyboxWget(hop: Hop): Script {
  const isPlain = hop.method === 'GET' || (hop.method === 'POST' && hop.body !== undefined);
  const privateHeaders = hop.headers.filter(([name]) => !/^(content-type|cache-control)$/i.test(name));
  const tls = hop.caPath ?? hop.clientCert ?? hop.ciphers;
  const lack = [
    !isPlain && `the method ${hop.method}`,
    (privateHeaders.length > 0 || /^\w+:\/\/[^/]*@/.test(hop.url)) && 'sending headers or credentials',
    (tls !== undefined || hop.unixSocket !== undefined || hop.useGssapi) && 'this kind of connection',
  ].find((reason) => typeof reason === 'string');
  if (lack) return refusal(lack, '"curl" or GNU "wget"');
  const options = [
    '-U',
    hop.agent ?? DEFAULT_AGENT,
    ...hop.headers.flatMap(([name, value]) => ['--header', `${name}: ${value}`]),
    ...(hop.useProxy === false ? ['-Y', 'off'] : []),
    ...(hop.validateCerts === false ? ['--no-check-certificate'] : []),
  ];
  const unchecked = refusal('checking a certificate', '"curl" or GNU "wget"');
  return sh`client=busybox
wget -q -S ${options} -O "$w/body" \${since:+--header "$since"} ${hop.body ? sh`--post-file "$w/request"` : NOTHING} \
  -- ${hop.url} 2>"$w/log"; code=$?
${hop.validateCerts === false ? NOTHING : sh`if grep -q 'validation not implemented' "$w/log"; then ${unchecked}; fi`}
cp "$w/log" "$w/headers"`;
}

function refusal(what: string, programs: string): Script {
  return sh`${record('lacks', `${what} needs ${programs} on the host`)}; exit`;
}
