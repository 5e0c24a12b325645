import os

from ansible.module_utils.basic import AnsibleModule

module = AnsibleModule({'path': {'type': 'path'}, 'text': {}})
path, text = module.params['path'], module.params['text'] + '\n'
changed = not os.path.exists(path) or open(path).read() != text
if changed:
    with open(path, 'w') as file:
        file.write(text)
module.exit_json(changed=changed)
