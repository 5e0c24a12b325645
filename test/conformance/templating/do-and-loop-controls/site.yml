# With jinja2_extensions, templates have the tags do, break and continue.
- hosts: h1
  gather_facts: false
  tasks:
    - name: do
      debug:
        msg: "{% set l = [] %}{% do l.append(1) %}{% do l.append(2), l.append(3) %}{{ l }}"
    - name: break and continue
      debug:
        msg: "{% for i in range(9) %}{% if i is odd %}{% continue %}{% endif %}{{ i }}{% if i > 3 %}{% break %}{% endif %},{% endfor %}."
    - name: only the inner loop is left
      debug:
        msg: "{% for i in 'ab' %}{% for j in 'xy' %}{{ i }}{{ j }}{% break %}{% endfor %};{% endfor %}"
    - name: else runs when no turn reached its end
      debug:
        msg: "{% for i in 'ab' %}{{ i }}{% continue %}{% else %}else{% endfor %}"
    - name: break outside a loop fails
      debug:
        msg: "a{% break %}"
      ignore_errors: true
