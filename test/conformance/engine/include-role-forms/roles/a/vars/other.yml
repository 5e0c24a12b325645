v: other
