- debug: {msg: "{{ item }} {{ lookup('file', item, errors='ignore') }} {{ ansible_search_path | map('basename') | first }}"}
  loop: [a, b, c, d, e, f, g]
