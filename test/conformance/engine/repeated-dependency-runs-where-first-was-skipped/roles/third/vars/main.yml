way: third
