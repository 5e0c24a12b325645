seen: {second: 1}
