pointer: pointed
