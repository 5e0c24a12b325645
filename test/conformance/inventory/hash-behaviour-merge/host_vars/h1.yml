app: {port: 2}
