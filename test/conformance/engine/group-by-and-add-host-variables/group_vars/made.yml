from_group: 1
