v: child
