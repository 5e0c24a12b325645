from ansible.plugins.action import ActionBase


class ActionModule(ActionBase):
    def run(self, tmp=None, task_vars=None):
        shell = {"_raw_params": "echo a | tr a b", "_uses_shell": True}
        word = self._execute_module("ansible.legacy.command", shell, task_vars=task_vars).get("stdout")
        return dict(self._execute_module(task_vars=task_vars), word=word)
