app: {port: 1, tags: [all], tls: {cert: all, key: all}}
