zone: group_vars
