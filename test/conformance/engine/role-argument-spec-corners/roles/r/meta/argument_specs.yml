argument_specs:
  main:
    short_description: The main one
    options:
      n: {type: int, required: true}
      c: {choices: [a, b], default: a}
      l: {type: list, elements: int}
      d: {type: dict, options: {a: {required: true}}}
  other: {options: {o: {type: bool}}}
