# Up to 2.15, "include" is an import, unless it loops, its name is a template, or a dynamic include led to it.
- hosts: h1
  gather_facts: false
  vars: {file: show, word: play}
  roles: [r]
  tasks:
    - {name: static, include: show.yml, tags: [picked]}
    - {name: static and skipped, include: show.yml, when: false}
    - {name: condition on each task, include: flip.yml, when: flipped is not defined}
    - {name: words as variables, include: "show.yml word=inline other={{ file }}"}
    - {name: vars, ansible.builtin.include: show.yml, vars: {word: vars}}
    - {name: both, include: show.yml word=inline, vars: {word: vars}}
    - {name: as a mapping, include: {file: show.yml}}
    - {name: static keywords, include: fail.yml, ignore_errors: true}
    - {include: "{{ file }}.yml word=templated", tags: [picked]}
    - {name: templated and skipped, include: "{{ file }}.yml", when: false}
    - {name: looped, include: "show.yml word={{ item }}", with_items: [a, b]}
    - {name: tagged never, include: "{{ file }}.yml", tags: [never]}
    - {name: below a dynamic one, include_tasks: nested.yml}
    - {name: dynamic keywords, include: "{{ 'env' }}.yml", environment: {WORD: set}}
    - {name: static environment, include: env.yml, environment: {WORD: set}}
    - {name: fact, set_fact: {word: fact}}
    - {name: words over a fact, include: show.yml word=inline}
    - {name: vars over a fact, include: show.yml, vars: {word: vars}}
    - {name: dynamic words over a fact, include: "{{ file }}.yml word=inline"}
    - {name: dynamic vars over a fact, include: "{{ file }}.yml", vars: {word: vars}}
    - {name: notifies, command: 'true', notify: [inner handler, looped handler]}
  handlers:
    - include: handlers.yml
    - {name: looped handler, include: show.yml, with_items: [a]}
