#!/usr/bin/env node
// Starts the command of this file's name. Another version of Node passes over the caches, and compiles the source.
const { existsSync, readFileSync, writeFileSync } = require('node:fs');
const { basename } = require('node:path');
const { Script } = require('node:vm');

function compile(name) {
  const [filename, cache] = [`${__dirname}/${name}.bundle.js`, `${__dirname}/${name}.cache`];
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  return new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
}

let sshPackages;
function requirePackage(name) {
  if (name !== 'ssh2' && name !== 'node-ssh') return require(name);
  return (sshPackages ??= compile('ssh').runInThisContext()(require, __dirname))[name];
}

const commands = compile('commands');
if (process.env.CONN3X_WRITE_CODE_CACHE) {
  process.on('exit', () => writeFileSync(`${__dirname}/commands.cache`, commands.createCachedData()));
}
const packageFile = require.resolve('../../package.json');
commands.runInThisContext()(requirePackage, __dirname, packageFile, basename(__filename, '.js'));
