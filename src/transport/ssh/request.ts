import type { LoginOptions } from '../login-options.js';

export interface SshRequest extends LoginOptions {
  /** `ssh_args`, which win over the other fields. */
  readonly firstArguments: readonly string[];
  /** `ssh_common_args` and `ssh_extra_args`, which give way to them. */
  readonly lastArguments: readonly string[];
}

/** The request as arguments of `ssh`, which keeps the first value that it is given for an option. */
export function sshArguments(request: SshRequest): string[] {
  const { port, user, keyFile, password, timeoutSeconds } = request;
  return [
    ...(request.pkcs11Provider ? ['-o', `PKCS11Provider=${request.pkcs11Provider}`] : []),
    ...request.firstArguments,
    ...(request.hostKeyChecking === false ? ['-o', 'StrictHostKeyChecking=no'] : []),
    ...(port === undefined ? [] : ['-p', String(port)]),
    ...(keyFile === undefined ? [] : ['-i', keyFile]),
    ...(password === undefined ? ['-o', 'PasswordAuthentication=no', '-o', 'KbdInteractiveAuthentication=no'] : []),
    ...(user === undefined ? [] : ['-l', user]),
    '-o',
    `ConnectTimeout=${timeoutSeconds}`,
    ...request.lastArguments,
  ];
}

/** The built-in client cannot do what a host needs. The message completes "using the system's ssh, because". */
export class NeedsSystemSsh extends Error {}
