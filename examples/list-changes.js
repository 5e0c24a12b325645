// Prints what a playbook changes, handlers included: node list-changes.js INVENTORY PLAYBOOK
import { runPlaybook } from 'conn3x';

const [inventory = 'inventory', playbook = 'site.yml'] = process.argv.slice(2);

const { exitCode } = await runPlaybook({
  playbooks: [playbook],
  inventory: [inventory],
  onEvent(event) {
    if (event.kind === 'host-result' && event.status === 'changed') console.log(`${event.host}: ${event.task.name}`);
  },
});
process.exitCode = exitCode;
