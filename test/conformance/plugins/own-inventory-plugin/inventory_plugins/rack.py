DOCUMENTATION = """
name: rack
short_description: Hosts of a rack
description: Hosts of a rack
extends_documentation_fragment: [constructed]
options:
  plugin: {description: Its name, required: true}
  slots: {description: The slots in use, type: list, elements: int}
"""
import datetime

from ansible.plugins.inventory import BaseInventoryPlugin, Constructable


class InventoryModule(BaseInventoryPlugin, Constructable):
    NAME = "rack"

    def parse(self, inventory, loader, path, cache=True):
        super().parse(inventory, loader, path)
        self._read_config_data(path)
        for group, priority in (("alpha", 10), ("omega", 1)):
            inventory.add_group(group)
            inventory.set_variable(group, "ansible_group_priority", priority)
            inventory.set_variable(group, "winner", group)
        for slot in self.get_option("slots"):
            host = inventory.add_host("slot%d" % slot, group="alpha")
            inventory.add_child("omega", host)
            facts = {"slot": slot, "load": 1.0, "since": datetime.date(2024, 1, slot), "ports": {80: "http"}, "zone": "plugin"}
            for name, value in facts.items():
                inventory.set_variable(host, name, value)
            self._set_composite_vars(self.get_option("compose"), facts, host)
