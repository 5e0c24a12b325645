import { bcryptjs } from '../on-demand.js';
import { shaCrypt } from '../passwords/sha-crypt.js';

export interface SlowHash {
  readonly scheme: 'sha256_crypt' | 'sha512_crypt' | 'bcrypt';
  readonly password: string;
  readonly salt: string;
  readonly rounds: number;
  readonly ident: string;
}

export function slowHash({ scheme, password, salt, rounds, ident }: SlowHash): string {
  if (scheme !== 'bcrypt') return shaCrypt(scheme === 'sha256_crypt' ? 32 : 64, password, salt, rounds);
  return bcryptjs().hashSync(password, `$${ident}$${String(rounds).padStart(2, '0')}$${salt}`);
}
