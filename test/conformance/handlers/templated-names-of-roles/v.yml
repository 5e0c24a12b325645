f: file
