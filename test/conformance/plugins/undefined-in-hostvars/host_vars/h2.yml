bad: "{{ missing }}"
holey: {ok: 1, bad: "{{ missing }}"}
cracked: {ok: 1, bad: "{{ 1 / 0 }}"}
