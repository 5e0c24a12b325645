origin: files
