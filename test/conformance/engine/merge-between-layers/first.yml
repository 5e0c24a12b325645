seen: {first: 1}
