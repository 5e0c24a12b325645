colour: file
