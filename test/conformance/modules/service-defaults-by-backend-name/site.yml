# service takes the defaults of the name that it hands the work to, which is systemd and not systemd_service
- hosts: h1
  gather_facts: false
  environment:
    PATH: "{{ playbook_dir }}/bin:/usr/bin:/bin"
    CALLS: "{{ playbook_dir }}/out/calls"
  tasks:
    - name: know the service manager
      set_fact: {ansible_service_mgr: systemd, cacheable: true}
    - name: defaults of systemd
      service: {name: queue-worker, state: started}
      module_defaults: {ansible.builtin.systemd: {enabled: true}}
    - name: defaults of systemd_service
      service: {name: queue-worker, state: started}
      module_defaults: {ansible.builtin.systemd_service: {enabled: true}}
    - name: the defaults of service come first
      service: {name: queue-worker, state: started}
      module_defaults: {systemd: {enabled: true}, service: {enabled: false}}
