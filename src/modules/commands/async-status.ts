import { sh } from '../../host/script.js';
import { succeeded } from '../../host/command-result.js';
import { arg } from '../arguments.js';
import { jobFields, NO_OUTPUT, readJob } from '../jobs/record.js';
import { defineModule, ModuleFailure } from '../module.js';

export const asyncStatus = defineModule({
  name: 'ansible.builtin.async_status',
  args: { jid: arg.string(), mode: arg.oneOf('status', 'cleanup').default('status') },

  inspect({ jid }, reader, task) {
    if (jid.includes('/')) throw new ModuleFailure(`"${jid}" is not the id of a job`);
    return readJob(jid, reader, task);
  },

  plan({ mode }, job) {
    if (job.state === 'unknown') {
      return {
        result: { ...NO_OUTPUT, ...jobFields(job, true), failed: true, msg: 'could not find job' },
        changes: [],
      };
    }
    if (mode === 'status') return { result: job.fields, changes: [] };

    return {
      result: { ansible_job_id: job.id, results_file: job.file, erased: job.file },
      changes: [
        {
          summary: `forget job ${job.id}`,
          apply: async (writer) => {
            succeeded(await writer.run(sh`rm -f -- ${job.file}`, { leavesNothing: true }), `removing ${job.file}`);
            return { changed: false };
          },
        },
      ],
    };
  },
});
