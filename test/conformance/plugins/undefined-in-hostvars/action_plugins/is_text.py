from ansible.plugins.action import ActionBase


class ActionModule(ActionBase):
    def run(self, tmp=None, task_vars=None):
        return {"changed": isinstance(task_vars["hostvars"]["h2"][self._task.args["name"]], str)}
