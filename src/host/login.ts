export type ConnectionKind = 'local' | 'ssh' | 'podman' | 'docker';
export type BecomeMethod = 'sudo' | 'su' | 'doas';

/** How to act as another user, once logged in. */
export interface Become {
  readonly method: BecomeMethod;
  readonly user: string;
  readonly executable: string;
  /** `undefined` stands for the method's usual flags. */
  readonly flags: string | undefined;
  readonly password: string | undefined;
}

/** How to log in to a machine. */
export interface Login {
  readonly connection: ConnectionKind;
  /** A host's name or address, or a container's name. */
  readonly address: string;
  readonly port?: number | undefined;
  readonly user?: string | undefined;
  readonly password?: string | undefined;
  readonly keyFile?: string | undefined;
  /** A private key itself, as a vault may hold it. */
  readonly keyText?: string | undefined;
  readonly pkcs11Provider?: string | undefined;
  /** Part of the question that the password answers. */
  readonly passwordPrompt?: string | undefined;
  readonly keyPassphrase?: string | undefined;
  readonly hostKeyChecking?: boolean;
  /** The client program: `ssh`, `podman` or `docker`. */
  readonly executable?: string | undefined;
  /** More arguments for the client, not yet split into words. */
  readonly clientArguments?: string | undefined;
  /** `ssh_args`, which win over the fields above. */
  readonly overridingArguments?: string | undefined;
  readonly timeoutSeconds: number;
  readonly retries?: number | undefined;
  /** Commands in a container get extended privileges. */
  readonly privileged?: boolean | undefined;
  /** Where commands on the controller or in a container start. */
  readonly workingFolder?: string | undefined;
}
