/** The names in a work folder that a scenario is told of. */
export const WORK_FILES = {
  config: 'ansible.cfg',
  molecule: 'molecule.yml',
  instanceConfig: 'instance_config.yml',
  inventory: 'inventory',
  /** In the inventory's folder. A file that `create.yml` adds there mostly sorts later, and so wins. */
  instances: 'ansible_inventory.yml',
} as const;
