plugin: rack
slots: [9, 2]
compose: {double: slot * 2}
