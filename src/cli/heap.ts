// Once a flag of V8 has changed, Node compiles its own modules from source. So wait until they are loaded.
const AFTER_MS = 2000;

/** On a large machine V8 lets its heap grow to four times what is alive, which for a fleet is most of our memory. */
export function keepHeapSmall(): void {
  // The build's run stores its compiled code, which V8 takes only under the flags that it was made with.
  if (process.env['CONN3X_WRITE_CODE_CACHE']) return;
  const restrain = async (): Promise<void> => (await import('node:v8')).setFlagsFromString('--heap-growing-percent=50');
  setTimeout(restrain, AFTER_MS).unref();
}
