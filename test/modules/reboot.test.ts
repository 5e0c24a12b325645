import { expect } from 'chai';
import { runModule } from '../support/module.js';

describe('reboot', () => {
  it('refuses the controller', async () => {
    const { result } = await runModule('reboot', { reboot_command: '/bin/false' }, { checkMode: true });

    expect(result).to.include({ failed: true, rebooted: false });
    expect(result.msg).to.contain('would reboot the control node');
  });
});
