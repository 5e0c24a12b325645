DOCUMENTATION = """
name: greeting
short_description: Greets
description: Greets
options:
  word:
    description: The first word
    default: hello
    vars:
      - name: greeting_word
"""
from ansible.plugins.lookup import LookupBase


class LookupModule(LookupBase):
    def run(self, terms, variables=None, **kwargs):
        self.set_options(var_options=variables, direct=kwargs)
        return ["%s %s" % (self.get_option("word"), term) for term in terms]
