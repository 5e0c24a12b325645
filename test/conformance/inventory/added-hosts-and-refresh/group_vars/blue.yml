colour: from blue
