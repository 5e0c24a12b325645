from ansible.plugins.lookup import LookupBase


class LookupModule(LookupBase):
    def run(self, terms, variables=None, **kwargs):
        path = self.find_file_in_search_path(variables, "files", "name")
        with open(path) as file:
            extra = file.read().strip()
        templar = self._templar.copy_with_new_env(available_variables=dict(variables, extra=extra))
        return [templar.template(variables[term]) for term in terms]
