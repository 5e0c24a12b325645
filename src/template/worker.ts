// What a worker thread starts with. `effects/jobs.ts` calls these by name.
import { serve } from '../effects/serve.js';
import { runProgram } from './jobs/run-program.js';

serve({ runProgram });
