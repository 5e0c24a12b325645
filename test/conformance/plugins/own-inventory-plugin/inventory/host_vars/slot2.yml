zone: host_vars
