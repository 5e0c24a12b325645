from ansible.inventory.host import Host
from ansible.plugins.vars import BaseVarsPlugin


class VarsModule(BaseVarsPlugin):
    def get_vars(self, loader, path, entities):
        found = {}
        for entity in entities:
            if isinstance(entity, Host):
                found.update(own_name=entity.name)
            elif entity.name == "web":
                found.update(below_files="early", above_files="early", only_early=1.0)
        return found
