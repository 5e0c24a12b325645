import { connect } from 'node:net';
import type { Keys } from './keys.js';
import type { Credentials } from './profile.js';

// SSH_AGENTC_REQUEST_IDENTITIES, after its length.
const LIST_KEYS = Buffer.from([0, 0, 0, 1, 11]);
const FOREIGN_TYPE = /-cert-v01@openssh\.com|sk-(ssh|ecdsa)-[\w-]+@openssh\.com/;
const AGENT_MS = 2000;

/**
 * Tells before a login that it may need a key which only the system's `ssh` can use. Finding out by a refusal has a
 * price: since 9.8, sshd counts each one against our address, and locks it out after a few.
 */
export class ForeignKeys {
  private readonly agents = new Map<string, Promise<string>>();

  constructor(private readonly keys: Keys) {}

  /** Completes "the system's ssh is used, because". */
  async reasonFor({ keyText, password, keyFiles, agent, identitiesOnly }: Credentials): Promise<string | undefined> {
    if (keyText !== undefined || password !== undefined) return undefined;
    const foreign = keyFiles.find((path) => this.keys.isForeign(path));
    if (foreign !== undefined) return `the built-in client cannot read ${foreign}`;
    const listing = agent === undefined ? '' : await this.listingOf(agent);
    if (!identitiesOnly && FOREIGN_TYPE.test(listing)) return 'the agent holds a certificate or a security key';
    const hasKeys = /ssh-|ecdsa-/.test(listing) || keyFiles.some((path) => this.keys.exists(path));
    return hasKeys ? undefined : 'the built-in client has no key to offer';
  }

  private listingOf(agent: string): Promise<string> {
    // Logins that start together share an answer. A later one asks again, since a play may have added a key.
    const listing = this.agents.get(agent) ?? askAgent(agent).finally(() => this.agents.delete(agent));
    this.agents.set(agent, listing);
    return listing;
  }
}

/** ssh2 leaves the keys that it cannot use out of its own listing. */
function askAgent(path: string): Promise<string> {
  return new Promise((resolve) => {
    let answer = Buffer.alloc(0);
    const socket = connect(path).setTimeout(AGENT_MS, () => socket.destroy());
    socket.on('error', () => undefined).on('close', () => resolve(answer.toString('latin1')));
    socket.on('data', (chunk) => {
      answer = Buffer.concat([answer, chunk]);
      if (answer.length >= 4 && answer.length >= 4 + answer.readUInt32BE()) socket.destroy();
    });
    socket.write(LIST_KEYS);
  });
}
