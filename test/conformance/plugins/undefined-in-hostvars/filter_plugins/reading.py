class FilterModule:
    def filters(self):
        return {"is_text": lambda host, name, key: isinstance(host[name][key], str)}
