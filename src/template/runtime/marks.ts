// Ansible tells some texts apart by their class, which a JavaScript string lacks. So they are known by their content,
// for as long as one template is being rendered.

/** What ansible-core 2.18 and earlier call text that is never read as a list, a dict or a boolean. */
export type KeptClass = 'NativeJinjaText' | 'NativeJinjaUnsafeText';

const kept = new Map<string, KeptClass>();
/** How often a `!vault` value was read, and how often plain text was made of it. */
const vaulted = new Map<string, { reads: number; copies: number }>();
let areAllPlain = false;
let marksMade = 0;

export function keepAsText(text: string, as: KeptClass = 'NativeJinjaText'): void {
  marksMade++;
  kept.set(text, as);
}

export function keptClassOf(text: string): KeptClass | undefined {
  return kept.get(text);
}

export function noteDecrypted(text: string): void {
  marksMade++;
  const { reads = 0, copies = 0 } = vaulted.get(text) ?? {};
  vaulted.set(text, { reads: reads + 1, copies });
}

/** Python made a new string, which is plain even if it equals a marked one. */
export function noteNewText(made: unknown): void {
  if (kept.size + vaulted.size === 0 || typeof made !== 'string') return;
  kept.delete(made);
  notePlainCopy(made);
}

export function notePlainCopy(text: string): void {
  const uses = vaulted.get(text);
  if (uses) uses.copies++;
}

/** Data was read from text, in which no value is tagged. */
export function noteAllPlain(): void {
  marksMade++;
  areAllPlain = true;
}

/** Whether the template holds this text as a `!vault` value, as plain text made of one, or as both. */
export function vaultedForm(text: string): 'tagged' | 'plain' | 'both' | undefined {
  if (areAllPlain) return 'plain';
  const uses = vaulted.get(text);
  return uses && (uses.copies === 0 ? 'tagged' : uses.copies >= uses.reads ? 'plain' : 'both');
}

/** Grows with each mark. Work during which it stays the same made none. */
export function markCount(): number {
  return marksMade;
}

export function forgetMarks(): void {
  areAllPlain = false;
  if (kept.size > 0) kept.clear();
  if (vaulted.size > 0) vaulted.clear();
}
