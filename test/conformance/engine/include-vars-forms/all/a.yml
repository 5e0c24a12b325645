d: {a: 1}
t: "{{ inventory_hostname }}"
