pointed: 1
