from ansible.errors import AnsibleActionFail, AnsibleActionSkip
from ansible.plugins.action import ActionBase


class ActionModule(ActionBase):
    TRANSFERS_FILES = True

    def run(self, tmp=None, task_vars=None):
        result = super().run(tmp, task_vars)
        args = self._task.args
        if args.get("refuse"):
            raise AnsibleActionFail("refused")
        if args.get("skip"):
            raise AnsibleActionSkip("nothing to do")
        system = self._low_level_execute_command("echo $((6 * 7))")["stdout"].strip()
        text = "%s %s\n" % (self._templar.template(task_vars["label"]), system)
        source = self._transfer_data(self._connection._shell.join_path(self._connection._shell.tmpdir, "source"), text)
        copy = {"src": source, "dest": args["dest"], "mode": "0640", "_original_basename": "stamp"}
        result.update(self._execute_module(module_name="ansible.legacy.copy", module_args=copy, task_vars=task_vars))
        self._remove_tmp_path(self._connection._shell.tmpdir)
        result["ansible_facts"] = {"stamped": system}
        return result
