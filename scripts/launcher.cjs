#!/usr/bin/env node
// Starts the bundle of this command's name. Another version of Node passes over the cache, and compiles the source.
const { existsSync, readFileSync, writeFileSync } = require('node:fs');
const { Script } = require('node:vm');

const bundle = __filename.replace(/\.js$/, '.bundle.js');
const cache = __filename.replace(/\.js$/, '.cache');
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });
if (process.env.CONN3X_WRITE_CODE_CACHE) process.on('exit', () => writeFileSync(cache, script.createCachedData()));
script.runInThisContext()(require, __dirname, require.resolve('../../package.json'));
