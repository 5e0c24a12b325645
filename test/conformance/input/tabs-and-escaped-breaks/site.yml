# Tabs may part a value from its key and items in brackets; an empty line after a backslash is a line break.
- hosts: h1
  gather_facts:	false
  vars:
    list:	[1,	"a	b"	]
    table: {a:	1}	# remark
    text: "one\

      two\
      three"
  tasks:
    - debug: {msg: "{{ [list, table, text] }}"}
