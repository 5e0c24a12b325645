#!/usr/bin/env node
// The system's ssh starts this with a question, and reads the answer. Conn3x gives it: src/transport/ssh/askpass.ts.
import { connect } from 'node:net';

const { CONN3X_ASKPASS_SOCKET: path, CONN3X_ASKPASS_TICKET: ticket, SSH_ASKPASS_PROMPT: kind } = process.env;

// "none" is a notice that wants no answer, such as to touch a security key.
if (kind !== 'none') {
  process.exitCode = 1;
  connect(path)
    .end(`${ticket}\n${process.argv[2]}`)
    .once('data', () => (process.exitCode = 0))
    .on('error', (error) => console.error(`cannot ask Conn3x: ${error.message}`))
    .pipe(process.stdout);
}
