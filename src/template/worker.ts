// What a worker thread starts with. `effects/jobs.ts` calls these by name.
import { serve } from '../effects/serve.js';
import { slowMatch } from '../values/regex/slow-match.js';
import { download } from './jobs/download.js';
import { resolveName } from './jobs/resolve-name.js';
import { runProgram } from './jobs/run-program.js';
import { slowHash } from './jobs/slow-hash.js';

serve({ download, resolveName, runProgram, slowHash, slowMatch });
