# What the with_ forms make of terms that are empty, None, text, views or numbers
- hosts: h1
  gather_facts: false
  ignore_errors: true
  vars: {empty: null, pairs: {a: 1, b: 2}, people: [{name: ann, keys: null}]}
  tasks:
    - name: 'items "empty"'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_items: "{{ empty }}"
    - name: 'items ["empty", 1]'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_items: ["{{ empty }}", 1]
    - name: 'items "pairs"'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_items: "{{ pairs }}"
    - name: 'items "pairs.keys()"'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_items: "{{ pairs.keys() }}"
    - name: 'items "pairs.items()"'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_items: "{{ pairs.items() }}"
    - name: 'items "pairs | dictsort"'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_items: "{{ pairs | dictsort }}"
    - name: 'items 5'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_items: 5
    - name: 'list "empty"'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_list: "{{ empty }}"
    - name: 'dict "empty"'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_dict: "{{ empty }}"
    - name: 'dict []'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_dict: []
    - name: 'dict "[pairs]"'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_dict: "{{ [pairs] }}"
    - name: 'dict ""'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_dict: ""
    - name: 'nested [ab, [1]]'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_nested: [ab, [1]]
    - name: 'nested ["pairs.keys()", "range(1)"]'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_nested: ["{{ pairs.keys() }}", "{{ range(1) }}"]
    - name: 'nested ["empty", [1]]'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_nested: ["{{ empty }}", [1]]
    - name: 'nested ["pairs | dict2items", [1]]'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_nested: ["{{ pairs | dict2items }}", [1]]
    - name: 'together [[], []]'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_together: [[], []]
    - name: 'together ["pairs", [1]]'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_together: ["{{ pairs }}", [1]]
    - name: 'subelements ["people", keys]'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_subelements: ["{{ people }}", keys]
    - name: 'subelements ["people", keys, {skip_missing: true}]'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_subelements: ["{{ people }}", keys, {skip_missing: true}]
    - name: 'subelements [[], keys]'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_subelements: [[], keys]
    - name: 'subelements ["empty", keys]'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_subelements: ["{{ empty }}", keys]
    - name: 'sequence "count=0"'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_sequence: "count={{ 0 }}"
    - name: 'sequence ["end=1", "start=5 end=6"]'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_sequence: ["end=1", "start=5 end=6"]
    - name: 'sequence start=1 end="2"'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_sequence: start=1 end="2"
    - name: 'fileglob []'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_fileglob: []
    - name: 'fileglob ""'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_fileglob: ""
    - name: 'first_found []'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_first_found: []
    - name: 'first_found [{files: [], skip: true}]'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_first_found: [{files: [], skip: true}]
    - name: 'first_found [{files: "empty", skip: true}]'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_first_found: [{files: "{{ empty }}", skip: true}]
    - name: 'flattened [[1, [2]], "empty", "pairs.keys()"]'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_flattened: [[1, [2]], "{{ empty }}", "{{ pairs.keys() }}"]
    - name: 'indexed_items "pairs"'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_indexed_items: "{{ pairs }}"
    - name: 'random_choice []'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_random_choice: []
    - name: 'vars [empty, pairs]'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_vars: [empty, pairs]
    - name: 'inventory_hostnames absent'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_inventory_hostnames: absent
    - name: 'inventory_hostnames [db, h1]'
      debug: {msg: "{{ [item] }}"}
      loop_control: {label: x}
      with_inventory_hostnames: [db, h1]
