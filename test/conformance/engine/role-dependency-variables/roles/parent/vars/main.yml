v: parent
