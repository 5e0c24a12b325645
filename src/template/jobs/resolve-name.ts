import { Resolver } from 'node:dns/promises';

export interface Question {
  readonly name: string;
  readonly type: string;
  /** Each is `address:port`. With none, the system's are asked. */
  readonly servers: readonly string[];
}

/** The records as JSON, or the code of the failure. */
export async function resolveName({ name, type, servers }: Question, signal: AbortSignal): Promise<string> {
  const resolver = new Resolver({ timeout: 2000, tries: 2 });
  if (servers.length > 0) resolver.setServers(servers);
  signal.addEventListener('abort', () => resolver.cancel());
  return JSON.stringify(await resolver.resolve(name, type).catch((error: NodeJS.ErrnoException) => error.code));
}
