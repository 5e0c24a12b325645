#!/usr/bin/env node
// Starts the command of this file's name. Another version of Node passes over the cache, and compiles the source.
const { existsSync, readFileSync, writeFileSync } = require('node:fs');
const { basename } = require('node:path');
const { Script } = require('node:vm');

const bundle = `${__dirname}/commands.bundle.js`;
const cache = `${__dirname}/commands.cache`;
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });
if (process.env.CONN3X_WRITE_CODE_CACHE) process.on('exit', () => writeFileSync(cache, script.createCachedData()));
script.runInThisContext()(require, __dirname, require.resolve('../../package.json'), basename(__filename, '.js'));
