d: parent
