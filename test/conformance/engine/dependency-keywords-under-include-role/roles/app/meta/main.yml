dependencies: [{role: base, remote_user: dependency, colour: parameter}]
