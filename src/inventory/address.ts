export interface Address {
  readonly host: string;
  readonly port?: bigint;
}

const RANGE = /\[(?:[a-z]:[a-z]|\d+:\d+)(?::\d+)?\]/gi;
const HEX_RANGE = /\[[\da-f]+:[\da-f]+(?::\d+)?\]/gi;
const LABEL = /^(?!-)[\p{L}\p{N}_-]+(?<![_-])$/u;

/** `host`, `host:port` or `[IPv6]:port`, where the host may hold ranges; `undefined` if the text is none of these. */
export function parseAddress(text: string): Address | undefined {
  const [, front, digits] = /^(.+):(\d+)$/.exec(text) ?? [];
  if (front !== undefined && digits !== undefined) {
    const host =
      /^\[(.+)\]$/.exec(front)?.[1] ?? (front.replace(HEX_RANGE, '').replace(RANGE, '').includes(':') ? '' : front);
    if (host !== '') return isHost(host) ? { host, port: BigInt(digits) } : undefined;
  }
  return isHost(text) ? { host: text } : undefined;
}

function isHost(text: string): boolean {
  const labels = text.replace(RANGE, '0').split('.');
  return labels.every((label) => LABEL.test(label)) || isIpv6(text.replace(HEX_RANGE, '0'));
}

function isIpv6(text: string): boolean {
  return /^[\da-f.]*:[\da-f:.]*$/i.test(text) && URL.canParse(`http://[${text}]`);
}
