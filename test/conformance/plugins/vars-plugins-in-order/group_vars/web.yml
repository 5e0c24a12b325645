below_files: file
above_files: file
