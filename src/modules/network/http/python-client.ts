import { sh, type Script } from '../../../host/script.js';
import { DEFAULT_AGENT, DEFAULT_TIMEOUT_SECONDS, type Hop } from './request.js';

// An opener with no other handlers follows no redirect, and takes any status as an answer.
const PROGRAM = `import base64, json, netrc, os, shutil, ssl, sys
from urllib import parse, request

def tls():
    context = ssl.create_default_context(cafile=hop.get('caPath'))
    if hop.get('validateCerts') is False:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    if hop.get('clientCert'):
        context.load_cert_chain(hop['clientCert'], hop.get('clientKey'))
    if hop.get('ciphers'):
        context.set_ciphers(':'.join(hop['ciphers']))
    return context

def netrc_login():
    try:
        login = netrc.netrc(os.environ.get('NETRC')).authenticators(parse.urlsplit(hop['url']).hostname)
    except OSError:
        return []
    return [('Authorization', 'Basic ' + base64.b64encode(':'.join(login[::2]).encode()).decode())] if login else []

def fetch():
    opener = request.OpenerDirector()
    for handler in (request.ProxyHandler({} if hop.get('useProxy') is False else None), request.HTTPHandler(),
                    request.HTTPSHandler(context=tls()), request.FTPHandler(), request.UnknownHandler()):
        opener.add_handler(handler)
    headers = [('User-Agent', hop['agent'])] + ([] if hop.get('useNetrc') is False else netrc_login())
    headers += [(name, value.encode().decode('latin1')) for name, value in hop['headers']]
    headers += [since.split(': ', 1)] if since else []
    body = open(folder + '/request', 'rb') if hop['body'] else None
    headers += [('Content-Length', str(os.path.getsize(body.name)))] if body else []
    asked = request.Request(hop['url'], body, dict(headers), method=hop['method'])
    response = opener.open(asked, timeout=hop['timeoutSeconds'])
    if response.getcode():
        with open(folder + '/headers', 'w', encoding='latin1') as head:
            head.write('HTTP/1.1 %d %s\\n' % (response.status, response.reason))
            head.writelines('%s: %s\\n' % header for header in response.getheaders())
    with open(folder + '/body', 'wb') as saved:
        shutil.copyfileobj(response, saved)
    if getattr(response, 'length', 0):
        sys.exit('%d more bytes were expected' % response.length)

folder, since = sys.argv[1:]
hop = json.loads(sys.stdin.buffer.read().decode())
try:
    fetch()
except Exception as error:
    sys.exit(str(getattr(error, 'reason', None) if isinstance(error, request.URLError) else error))
`;

/** Ansible needs only Python for a request, so a host that it manages may have no other client. */
export function pythonClient(hop: Hop): Script {
  const settings = JSON.stringify({
    ...hop,
    body: hop.body !== undefined,
    agent: hop.agent ?? DEFAULT_AGENT,
    timeoutSeconds: hop.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS,
  });
  return sh`client=python
printf '%s' ${settings} | python3 -I -c ${PROGRAM} "$w" "$since" 2>"$w/log"; code=$?`;
}
