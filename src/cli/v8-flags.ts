// Once a flag of V8 has changed, it takes no code cache, Node's own included. So each waits until most is loaded.
const HEAP_AFTER_MS = 2000;
const OPTIMIZER_AFTER_MS = 50;

/** On a large machine V8 lets its heap grow to four times what is alive, which for a fleet is most of our memory. */
export function keepHeapSmall(): void {
  setLater('--heap-growing-percent=50', HEAP_AFTER_MS);
}

/**
 * For when the first task has ended. Node 20 optimizes any function that is lukewarm, which takes a fifth of a
 * rollout's processor time and saves next to none. A hot loop still gets there in milliseconds. Later versions lack the flag.
 */
export function optimizeOnlyHotCode(): void {
  if (process.versions.node.startsWith('20.')) setLater('--interrupt-budget=1500000', OPTIMIZER_AFTER_MS);
}

function setLater(flag: string, milliseconds: number): void {
  // The build's run stores its compiled code, which must be that of the flags that a command starts with.
  if (process.env['CONN3X_WRITE_CODE_CACHE']) return;
  setTimeout(() => process.getBuiltinModule('node:v8').setFlagsFromString(flag), milliseconds).unref();
}
