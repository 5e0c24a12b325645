dependencies: [{role: a, p: dep}]
