broken: "a{{ missing }}"
conf: {ok: "{{ 1 + 1 }}", bad: "{{ missing }}"}
