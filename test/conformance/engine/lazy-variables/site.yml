# Variables are rendered when read, with the item and facts of that moment.
- hosts: h1
  gather_facts: false
  ignore_errors: true
  vars:
    by_item: "x{{ item }}"
    number: "{{ 1 + 1 }}"
    text_number: "{{ '2' }}"
    looks_like_list: "[{{ 1 }}, 2]"
    multi: "{{ [1] }}\n"
    spaced: " {{ [1] }}"
    block_: "{% if true %}{{ [1] }}{% endif %}"
    nothing: "{% if false %}x{% endif %}"
    partial: {ok: 1, bad: "{{ missing }}"}
    keyed: {"{{ 'k' }}": 1}
  tasks:
    - {debug: {msg: "{{ by_item }}"}, loop: [1]}
    - debug: {msg: "{{ [number, text_number, looks_like_list, multi, spaced, block_, nothing, partial.ok, partial | length, partial is defined, keyed, by_item is defined, by_item | default('d')] }}"}
    - {debug: {msg: "{{ item.key }}"}, with_dict: "{{ partial }}"}
    - {debug: {msg: "{{ x }}"}, vars: {x: "{{ y }}", y: "{{ number }}"}}
    - {debug: {msg: "{{ number }}"}, vars: {number: "{{ number }}"}}
    - {debug: {msg: "{{ item }}"}, loop: "{{ [item] }}", vars: {item: outer}}
    - debug: {msg: "a{{ None }}b {{ true }} {{ 1.0 }} {{ (1, 2) }} {{ {'a': None} }}"}
