from jinja2 import pass_context, pass_environment


@pass_context
def address_of(context, host):
    return "%s:%s" % (context["hostvars"][host]["inventory_hostname"], context.get("port"))


@pass_environment
def passes(environment, value, test):
    return environment.tests[test](value)


class FilterModule:
    def filters(self):
        return {"address_of": address_of, "passes": passes}
