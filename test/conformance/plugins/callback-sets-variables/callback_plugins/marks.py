from ansible import context
from ansible.plugins.callback import CallbackBase


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_NAME = "marks"

    def v2_playbook_on_play_start(self, play):
        manager = play.get_variable_manager()
        for host in manager._inventory.list_hosts(play.hosts[0]):
            stage = manager.get_vars(play=play, host=host)["stage"]
            host.vars["mark"] = "%s %s %s" % (host.name, stage, context.CLIARGS["check"])
