from_host: 2
