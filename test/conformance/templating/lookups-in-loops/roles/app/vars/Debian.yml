origin: vars
