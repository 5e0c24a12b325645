import type { Collector } from '../collector.js';

export const iscsi: Collector = {
  name: 'iscsi',
  probe: () => ({ files: ['/etc/iscsi/initiatorname.iscsi'] }),
  facts: (seen) => ({
    iscsi_iqn: /^InitiatorName=(.*)$/m.exec(seen.text('/etc/iscsi/initiatorname.iscsi') ?? '')?.[1] ?? '',
  }),
};

export const nvme: Collector = {
  name: 'nvme',
  probe: () => ({ files: ['/etc/nvme/hostnqn'] }),
  facts: (seen) => ({ hostnqn: seen.lines('/etc/nvme/hostnqn').find((line) => line.startsWith('nqn.')) ?? '' }),
};

export const fibreChannel: Collector = {
  name: 'fibre_channel_wwn',
  probe: () => ({ files: ['/sys/class/fc_host/*/port_name'] }),
  facts: (seen) => ({
    fibre_channel_wwn: [...seen.files]
      .filter(([path]) => path.startsWith('/sys/class/fc_host/'))
      .map(([, name]) => name.trim().replace(/^0x/, '')),
  }),
};
