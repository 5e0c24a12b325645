- debug: {msg: "{{ item }} {{ lookup('file', item, errors='ignore') }} {{ lookup('template', item, errors='ignore') }}"}
  loop: [a, b, c, d, e, f, g]
