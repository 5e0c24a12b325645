# to_yaml writes a !vault value as its vault text, unless new text was made of it.
- hosts: h1
  gather_facts: false
  vars:
    alias: "{{ sealed }}"
    sealed: !vault |
      $ANSIBLE_VAULT;1.1;AES256
      31376337656162616634313635316337623131303064376166636532663131386138373465623637
      3631623866333261326330346131316263333565626165350a656636333536356136363633393130
      63616635343362366262623638663839663735643863626538353464613135346531663632663034
      3134306636333363630a383466626339333039663365643335626464343334333337343435636139
      3037
  tasks:
    - debug: {msg: "{{ {'key': sealed} | to_nice_yaml }}"}
    - debug: {msg: "{{ [alias | default('')] | to_yaml }}"}
    - debug: {msg: "{{ [sealed | trim] | to_yaml }}"}
    - debug: {msg: "{{ [sealed ~ ''] | to_yaml }}"}
    - debug: {msg: "{{ [sealed] | to_json | from_json | to_yaml }}"}
