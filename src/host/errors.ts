import { UserError } from '../errors/user-error.js';

/** The host cannot be reached, or the link to it broke. No module may turn this into a failed task. */
export class UnreachableError extends Error {}

/** The host was reached, but did not let us act as the other user. The task fails. */
export class BecomeError extends UserError {}
