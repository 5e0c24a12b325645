import { createRequire } from 'node:module';

// Each of these takes milliseconds to load, and few templates need one. Plugins are synchronous, so `import()` is out.

export const crypto = (): typeof import('node:crypto') => process.getBuiltinModule('node:crypto');
export const net = (): typeof import('node:net') => process.getBuiltinModule('node:net');
export const zlib = (): typeof import('node:zlib') => process.getBuiltinModule('node:zlib');

export const bcryptjs = (): typeof import('bcryptjs') => createRequire(import.meta.url)('bcryptjs');
export const csvParse = (): typeof import('csv-parse/sync') => createRequire(import.meta.url)('csv-parse/sync');
export const entities = (): typeof import('entities/decode') => createRequire(import.meta.url)('entities/decode');
