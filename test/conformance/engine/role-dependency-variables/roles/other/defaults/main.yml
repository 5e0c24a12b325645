{d: other, only_other: 1}
