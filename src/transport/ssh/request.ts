/** What the inventory and the settings say about one SSH login. */
export interface SshRequest {
  readonly address: string;
  readonly port?: number | undefined;
  readonly user?: string | undefined;
  readonly password?: string | undefined;
  readonly keyFile?: string | undefined;
  readonly keyText?: string | undefined;
  readonly pkcs11Provider?: string | undefined;
  readonly passwordPrompt?: string | undefined;
  readonly keyPassphrase?: string | undefined;
  readonly hostKeyChecking?: boolean | undefined;
  readonly executable?: string | undefined;
  /** `ssh_args`, which win over the fields above. */
  readonly firstArguments: readonly string[];
  /** `ssh_common_args` and `ssh_extra_args`, which give way to them. */
  readonly lastArguments: readonly string[];
  readonly timeoutSeconds: number;
  readonly retries?: number | undefined;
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
