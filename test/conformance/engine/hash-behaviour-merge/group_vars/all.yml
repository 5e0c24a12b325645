d: {all: 1, deep: {all: 1}}
