from ansible.module_utils.basic import AnsibleModule

module = AnsibleModule({'name': {}, 'uid': {}})
module.run_command(['usermod', '--uid', module.params['uid'], module.params['name']], check_rc=True)
module.exit_json(changed=True)
