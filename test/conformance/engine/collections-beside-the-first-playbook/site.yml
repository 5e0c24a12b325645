# A playbook imported from another folder has the collections beside the one that was named.
- import_playbook: plays/one.yml
