- debug: {msg: "{{ item }} {{ lookup('file', item, errors='ignore') }} {{ query('fileglob', item) | length }} {{ query('first_found', item, skip=true) | length }}"}
  loop: [a, b, c, d, e, f, g]
- {copy: {src: "{{ item }}", dest: "out/deep-{{ item }}"}, loop: [a, b, c, d, e, f, g], ignore_errors: true}
- {template: {src: "{{ item }}", dest: out/found}, with_first_found: [none, g], loop_control: {label: found}}
