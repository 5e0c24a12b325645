/** What the inventory and the settings say about one login. A container takes a few of these too. */
export interface LoginOptions {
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
  readonly hostKeyChecking?: boolean | undefined;
  /** The client program: `ssh`, `podman` or `docker`. */
  readonly executable?: string | undefined;
  readonly timeoutSeconds: number;
  readonly retries?: number | undefined;
}
