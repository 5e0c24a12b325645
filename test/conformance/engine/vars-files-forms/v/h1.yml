own: h1
