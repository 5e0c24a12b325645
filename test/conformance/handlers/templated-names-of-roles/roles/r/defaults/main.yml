d: default
