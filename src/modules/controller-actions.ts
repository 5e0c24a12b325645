// Builtin modules whose work Ansible does on the controller, wholly or in part. They cannot run as jobs, a file in
// `library/` does not replace them, and their Python halves are of no use alone.
const CONTROLLER_ACTIONS = new Set(
  `add_host assemble assert async_status copy debug fail fetch gather_facts group_by include_vars pause raw reboot
   script set_fact set_stats template unarchive validate_argument_spec wait_for_connection`
    .split(/\s+/)
    .map((name) => `ansible.builtin.${name}`),
);

export function isControllerAction(qualifiedName: string): boolean {
  return CONTROLLER_ACTIONS.has(qualifiedName);
}
