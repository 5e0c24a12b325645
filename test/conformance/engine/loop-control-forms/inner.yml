- debug: {msg: "{{ outer }} {{ n }} {{ item }} {{ ansible_loop.length }} {{ ansible_loop_var }}"}
  loop: [1, 2]
