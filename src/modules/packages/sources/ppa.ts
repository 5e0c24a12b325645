import type { HostWriter } from '../../../host/access.js';
import { succeeded } from '../../../host/command-result.js';
import { sh } from '../../../host/script.js';
import { ModuleFailure, type Change } from '../../module.js';
import { downloadBytes } from '../../network/download.js';
import { plainName } from './source-lines.js';

/** One of Launchpad's personal package archives, written `ppa:owner/name`. */
export interface Ppa {
  readonly owner: string;
  readonly name: string;
  readonly codename: string;
}

export function parsePpa(repo: string, codename: string | undefined): Ppa {
  const [, owner, name = 'ppa'] = /^ppa:(\w[\w.+-]*)(?:\/(\w[\w.+-]*))?$/.exec(repo.trim()) ?? [];
  if (owner === undefined) throw new ModuleFailure(`Invalid repository string: ${repo}`);
  if (!codename || /\s/.test(codename)) throw new ModuleFailure(`${repo} needs the codename of an Ubuntu release`);
  return { owner, name, codename };
}

export function ppaSource({ owner, name, codename }: Ppa): string {
  return `deb https://ppa.launchpadcontent.net/${owner}/${name}/ubuntu ${codename} main`;
}

export function ppaFileName({ owner, name, codename }: Ppa): string {
  return plainName(`ppa ${owner} ${name} ${codename}`);
}

export function ppaKeyChange(ppa: Ppa, validateCerts: boolean): Change {
  const path = `/etc/apt/trusted.gpg.d/${ppaFileName(ppa)}.asc`;
  return {
    summary: `trust the key of ppa:${ppa.owner}/${ppa.name}`,
    async apply(writer) {
      const stdin = await fetchKey(writer, ppa, validateCerts);
      succeeded(await writer.run(sh`umask 022; cat >${path}`, { stdin, leavesNothing: true }), `writing ${path}`);
    },
  };
}

/** Launchpad answers with the armoured key as a JSON string. */
async function fetchKey(writer: HostWriter, { owner, name }: Ppa, validateCerts: boolean): Promise<string> {
  const url = `https://api.launchpad.net/devel/~${owner}/+archive/ubuntu/${name}?ws.op=getSigningKeyData`;
  const answer = (await downloadBytes(writer, url, { validateCerts })).toString().trim();
  const key = /^"(-----BEGIN PGP PUBLIC KEY BLOCK-----[^"]*)"$/.exec(answer)?.[1];
  if (key === undefined) throw new ModuleFailure(`Launchpad gave no key for ppa:${owner}/${name}`);
  return key.replaceAll('\\n', '\n').replaceAll('\\/', '/');
}
