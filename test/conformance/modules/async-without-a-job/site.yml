# async: a guard that holds, a failing job, cleanup, an unknown id, and a module that cannot be a job.
- hosts: h1
  gather_facts: false
  vars:
    ansible_async_dir: "{{ playbook_dir }}/jobs"
  ignore_errors: true
  tasks:
    - command: "false creates=/"
      async: 50
      poll: 0
      register: held
    - async_status: {jid: "{{ held.ansible_job_id }}"}
      register: found
      until: found is finished
      retries: 30
      delay: 1
    - async_status: {jid: "{{ held.ansible_job_id }}", mode: cleanup}
      register: cleaned
    - async_status: {jid: "{{ held.ansible_job_id }}"}
      register: gone
    - shell: cat; exit 3
      args: {stdin: fed}
      async: 50
      poll: 1
      register: bad
    - debug: {msg: "{{ [found.rc, cleaned.erased == held.results_file, gone.msg, bad.rc, bad.stdout, bad is finished] }}"}
    - debug:
      async: 5
