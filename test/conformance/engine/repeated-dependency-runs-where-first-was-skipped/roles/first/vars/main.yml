way: first
