import type { Channel } from '../transport/link.js';
import { BecomeError } from './errors.js';
import type { Become } from './target.js';

export async function becomeUser(_channel: Channel, become: Become, _token: string, _seconds: number): Promise<void> {
  throw new BecomeError(`the become method "${become.method}" is not supported`);
}
