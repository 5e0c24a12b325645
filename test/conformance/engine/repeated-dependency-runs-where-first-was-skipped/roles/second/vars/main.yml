way: second
