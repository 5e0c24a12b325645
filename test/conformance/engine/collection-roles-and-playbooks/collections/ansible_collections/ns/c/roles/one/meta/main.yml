dependencies: [two]
