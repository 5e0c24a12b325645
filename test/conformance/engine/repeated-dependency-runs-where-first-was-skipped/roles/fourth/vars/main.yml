way: fourth
