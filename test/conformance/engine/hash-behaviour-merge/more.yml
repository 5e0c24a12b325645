d: {more: 1}
