dependencies: [{role: child, dp: dep, when: true}, {role: child, vars: {v: depvars}}]
