// npm runs this after `npm install` in a checkout, before `npm pack`, and to install from a git URL.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const npm = (...args) => execFileSync('npm', [...args, '--global=false'], { stdio: ['ignore', 2, 2] });

// With `--global`, npm gives a git checkout none of the packages that its build needs.
if (!existsSync('node_modules/.bin/tsx')) npm('ci', '--include=dev', '--ignore-scripts', `--prefix=${process.cwd()}`);
npm('run', '--silent', 'build');
npm('run', '--silent', 'build:types');
