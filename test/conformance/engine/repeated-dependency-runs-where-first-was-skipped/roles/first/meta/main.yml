dependencies: [middle]
