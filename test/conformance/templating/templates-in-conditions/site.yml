# Braces in a condition: around the whole of it, or inside a string. Only the user's own text is evaluated again.
- hosts: h1
  gather_facts: false
  vars:
    rule: role == 'web'
    listed: [{when: 1 > 2}, {when: 2 > 1}]
    nothing: null
    role: web
  tasks:
    - name: a boolean in braces
      debug:
        msg: ran
      when: "{{ role == 'web' }}"
    - name: a rule from a variable
      debug:
        msg: ran
      when: "{{ rule }}"
    - name: rules from a loop
      debug:
        msg: ran
      loop: "{{ listed }}"
      when: "{{ item.when }}"
    - name: a template in a string
      debug:
        msg: ran
      when: "'{{ role }}' == 'web'"
    - name: it keeps its type
      debug:
        msg: ran
      when: "'{{ listed }}' | length == 2"
    - name: braces around a part fail
      debug:
        msg: ran
      when: "{{ role }} == 'web'"
      ignore_errors: true
    - name: computed text fails
      debug:
        msg: ran
      when: "{{ '1 ' ~ '== 1' }}"
      ignore_errors: true
    - name: a host prints a condition
      command: echo 3 == 3
      register: printed
    - name: evaluating it fails
      debug:
        msg: ran
      when: "{{ printed.stdout }}"
      ignore_errors: true
    - name: none in braces counts as empty
      debug:
        msg: ran
      when: "{{ nothing }}"
    - name: none without them is false
      debug:
        msg: ran
      when: "nothing"
    - name: a template in the term of a lookup
      debug:
        msg: "{{ lookup('list', '{{ role }}') }} {{ lookup('list', '{{ role }}' ~ '!') }}"
