import type { LoginOptions } from '../transport/login-options.js';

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
  /** Entered before the program runs. */
  readonly folder?: string | undefined;
}

/** How to log in to a machine. */
export interface Login extends LoginOptions {
  readonly connection: ConnectionKind;
  /** More arguments for the client, not yet split into words. */
  readonly clientArguments?: string | undefined;
  /** `ssh_args`, which win over the other fields. */
  readonly overridingArguments?: string | undefined;
  /** Commands in a container get extended privileges. */
  readonly privileged?: boolean | undefined;
  /** Where commands on the controller or in a container start. */
  readonly workingFolder?: string | undefined;
}
