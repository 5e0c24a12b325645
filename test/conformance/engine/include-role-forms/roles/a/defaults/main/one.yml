d: folder
