lazy: "{{ inventory_hostname }}"
