# The words in the msg of a failed filter, test or lookup, which playbooks match.
- hosts: h1
  gather_facts: false
  vars:
    users: [{ name: a }]
    faults:
      - ["{{ nope | mandatory }}", "The filter plugin 'ansible.builtin.mandatory' failed: Mandatory variable 'nope' not defined."]
      - ["{{ users[0].zz | mandatory }}", "Mandatory variable 'zz' not defined."]
      - ["{{ 'abc' | b64decode }}", "Incorrect padding"]
      - ["{{ none | basename }}", "os.PathLike object, not NoneType"]
      - ["{{ 5 | path_join }}", "|path_join expects string or sequence"]
      - ["{{ 'a' | commonpath }}", "|commonpath expects sequence"]
      - ["{{ 'a' | hash('x') }}", "unsupported hash type"]
      - ["{{ {} | combine(5) }}", "failed to combine variables, expected dicts but got"]
      - ["{{ {} | combine({}, x=1) }}", "'recursive' and 'list_merge' are the only valid keyword arguments"]
      - ["{{ {} | combine({}, list_merge='x') }}", "'list_merge' argument can only be equal to 'replace', 'keep', 'append', 'prepend', 'append_rp' or 'prepend_rp'"]
      - ["{{ 'a' | dict2items }}", "dict2items requires a dictionary, got <class 'str'> instead."]
      - ["{{ 'a' | items2dict }}", "items2dict requires a list,"]
      - ["{{ [1] | items2dict }}", "items2dict requires a list of dictionaries"]
      - ["{{ users | items2dict }}", "to contain the keys 'key' and 'value'"]
      - ["{{ 'a' | human_readable }}", "human_readable() failed on bad input"]
      - ["{{ 'a' | human_to_bytes }}", "can't interpret following string"]
      - ["{{ 'a' | log }}", "log() can only be used on numbers"]
      - ["{{ 8 | log(0) }}", "expected a positive input"]
      - ["{{ 5 | password_hash }}", "secret must be unicode or bytes"]
      - ["{{ 'a' | password_hash('bcrypt', 'abc') }}", "salt too small (bcrypt requires exactly 22 chars)"]
      - ["{{ none | random }}", "random can only be used on sequences and integers"]
      - ["{{ 'a' | regex_escape('x') }}", "Invalid regex type (x)"]
      - ["{{ 'b' | regex_search('a', 'x') }}", "Unknown argument"]
      - ["{{ [1] | rekey_on_member('a') }}", "List item is not a valid dict"]
      - ["{{ users | rekey_on_member('a') }}", "Key 'a' was not found."]
      - ["{{ users | subelements('name') }}", "the key 'name' should point to a list"]
      - ["{{ users | subelements('x') }}", "could not find 'x' key in iterated item"]
      - ["{{ '%Y' | strftime('x') }}", "Invalid value for epoch value (x)"]
      - ["{{ 5 | vault('s') }}", "Can only vault strings"]
      - ["{{ 'a' | vault('s') | unvault('t') }}", "Decryption failed"]
      - ["{{ '' is version('1') }}", "The test plugin 'ansible.builtin.version' failed: Input version value cannot be empty"]
      - ["{{ '1' is version('1', 'x') }}", "Invalid operator type (x)"]
      - ["{{ '1.a' is version('1.1', '<') }}", "Version comparison failed: '<' not supported between instances of 'str' and 'int'"]
      - ["{{ 5 is succeeded }}", "The 'failed' test expects a dictionary"]
      - ["{{ 'a' + 1 }}", "can only concatenate str (not \"int\") to str"]
      - ["{{ 1 >= 'a' }}", "'>=' not supported between instances of 'int' and 'str'"]
      - ["{{ [1] | map('x') }}", "No filter named 'x'."]
      - ["{{ q('file', 'x') }}", "The lookup plugin 'file' failed: Unable to access the file 'x': File not found."]
      - ["{{ q('template', 'x') }}", "the template file x could not be found for the lookup"]
      - ["{{ q('first_found', 'x') }}", "No file was found when using first_found."]
      - ["{{ q('varnames', '(') }}", "Unable to use \"(\" as a search parameter"]
      - ["{{ q('config', 5) }}", "Invalid setting identifier"]
      - ["{{ q('csvfile', 'a x=1') }}", "'x' is not a valid option"]
      - ["{{ q('dict', 5) }}", "expects a dictionary"]
      - ["{{ q('nested') }}", "with_nested requires at least one element in the nested list"]
      - ["{{ q('sequence', 'end=1 x=1') }}", "unrecognized arguments to with_sequence: ['x']"]
      - ["{{ q('sequence', 'start=1') }}", "must specify count or end in with_sequence"]
      - ["{{ q('password', '/dev/null length=4.5') }}", "has an invalid value"]
      - ["{{ q('pipe', 'exit 3') }}", "lookup_plugin.pipe(exit 3) returned 3"]
  tasks:
    - set_fact:
        value: "{{ faults[item][0] }}"
      loop: "{{ range(faults | length) | list }}"
      register: tried
      ignore_errors: true
    - name: the words that a message lacks
      debug:
        msg: "{% for at in range(faults | length) if faults[at][1] not in tried.results[at].msg %}{{ faults[at][1] }}; {% else %}none{% endfor %}"
