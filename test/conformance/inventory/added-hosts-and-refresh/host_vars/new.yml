own: from host_vars
