// Each of these takes milliseconds to load, and few templates need one. Plugins are synchronous, so `import()` is out.

export const crypto = (): typeof import('node:crypto') => process.getBuiltinModule('node:crypto');
export const net = (): typeof import('node:net') => process.getBuiltinModule('node:net');
export const zlib = (): typeof import('node:zlib') => process.getBuiltinModule('node:zlib');
export const childProcess = (): typeof import('node:child_process') => process.getBuiltinModule('node:child_process');
