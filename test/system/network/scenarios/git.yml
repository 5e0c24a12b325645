- shell: |
    cd {{ dir }}
    cat >commit <<'END'
    export GIT_AUTHOR_DATE='2020-01-01T00:00Z' GIT_COMMITTER_DATE='2020-01-01T00:00Z'
    echo "$1" >file; git add -A; git -c user.name=a -c user.email=a@example.test commit -qm "$1"
    END
    git init -q -b main origin; cd origin
    sh ../commit one; git tag v1
    sh ../commit two; GIT_COMMITTER_DATE='2020-01-01T00:00Z' git -c user.name=a -c user.email=a@example.test tag -am v2 v2
    git checkout -qb dev; sh ../commit three
    git checkout -q --detach; sh ../commit review; git update-ref refs/review/1 HEAD; git checkout -q main
    git log --all --format='%H %s'
- { git: &a { repo: '{{ dir }}/origin', dest: '{{ dir }}/a' }, check_mode: true }
- git: *a
- git: *a
- { git: *a, check_mode: true }
- shell: cd {{ dir }}/origin; sh ../commit four
- git: { <<: *a, update: false }
- { git: *a, check_mode: true }
- git: *a
- git: { <<: *a, version: dev }
- git: { <<: *a, version: dev }
- shell: &show cd {{ dir }}/a; git status -sb; git branch -a; git config remote.origin.url
- git: { <<: *a, version: v2 }
- git: { <<: *a, version: v2 }
- { git: { <<: *a, version: v2 }, check_mode: true }
- shell: *show
- git: { <<: *a, version: dea841db3874855432ab7c4671b18fa2dc80d4a4 }
- git: { <<: *a, version: dea841db3874855432ab7c4671b18fa2dc80d4a4 }
- { git: { <<: *a, version: dea841db3874855432ab7c4671b18fa2dc80d4a4 }, check_mode: true }
- git: { <<: *a, version: '7b9ac785' }
- { git: { <<: *a, version: nowhere }, vars: &worded { unstable: [cmd, rc, stdout, stderr] } }
- git: { <<: *a, version: 8e0bce3c7c492c402a83d9d80122cdfa97b11382, refspec: '+refs/review/*:refs/review/*' }
- git: *a
- shell: cd {{ dir }}/a; git status -sb; echo edit >file; touch untracked
- git: *a
- git: { <<: *a, update: false }
# Ansible’s check mode overlooks the edit that it would discard.
- { git: { <<: *a, force: true }, check_mode: true, vars: { unstable: [changed] } }
- git: { <<: *a, force: true }
- shell: cd {{ dir }}/a; sh ../commit local; git clone -q --mirror ../origin ../mirror
- git: { <<: *a, version: main }
- { git: { <<: *a, repo: '{{ dir }}/mirror' }, check_mode: true }
- shell: cd {{ dir }}/a; git remote set-url origin file://{{ dir }}/origin
- git: { <<: *a, repo: '{{ dir }}/mirror' }
- shell: *show
- git: { repo: '{{ dir }}/origin', clone: false, update: false, version: dev }
- git: { repo: '{{ dir }}/origin', dest: '{{ dir }}/none', clone: false }
- git: { repo: '{{ dir }}/origin' }
- { git: { repo: '{{ dir }}/none', dest: '{{ dir }}/none' }, vars: { unstable: [cmd] } }
- git: &shallow { repo: '{{ dir }}/origin', dest: '{{ dir }}/deep/er', depth: 1, version: v2, umask: '077' }
- git: *shallow
- git: { <<: *shallow, version: dev }
- git: { <<: *shallow, version: dev }
- shell: cd {{ dir }}/origin; git checkout -q dev; sh ../commit five; git checkout -q main
- git: { <<: *shallow, version: dev }
- git: { <<: *shallow, version: v1 }
- shell: cd {{ dir }}/deep/er; git log --format=%s; git branch -a; stat -c %a file
- git: { repo: '{{ dir }}/origin', dest: '{{ dir }}/pinned', depth: 1, version: dea841db3874855432ab7c4671b18fa2dc80d4a4 }
- git: &single { repo: '{{ dir }}/origin', dest: '{{ dir }}/single', single_branch: true, version: dev, remote: up }
- git: *single
- shell: cd {{ dir }}/single; git branch -a
- git: &bare { repo: '{{ dir }}/origin', dest: '{{ dir }}/bare', bare: true }
- git: *bare
- shell: cd {{ dir }}/origin; sh ../commit six
- git: *bare
- git: &apart { repo: '{{ dir }}/origin', dest: '{{ dir }}/apart', separate_git_dir: '{{ dir }}/store' }
- git: *apart
- git: { <<: *apart, separate_git_dir: '{{ dir }}/moved' }
- shell: cat {{ dir }}/apart/.git
- git: &packed { repo: '{{ dir }}/origin', dest: '{{ dir }}/packed', archive: '{{ dir }}/a.tar.gz', archive_prefix: p/ }
- { git: *packed, vars: { round_trips: 2 } }
- shell: tar -tf {{ dir }}/a.tar.gz
- { git: { <<: *a, verify_commit: true }, vars: *worded }
- shell: |
    cd {{ dir }}; git init -q -b master part; (cd part; sh ../commit part)
    git init -q -b main whole; cd whole; git -c protocol.file.allow=always submodule -q add ../part part; sh ../commit whole
- git: &whole { repo: '{{ dir }}/whole', dest: '{{ dir }}/w' }
  environment: &files { GIT_ALLOW_PROTOCOL: file }
- { git: *whole, environment: *files }
- shell: cd {{ dir }}; cat w/part/file; cd part; sh ../commit newer
- { git: *whole, environment: *files }
- { git: { <<: *whole, track_submodules: true }, environment: *files }
- shell: cat {{ dir }}/w/part/file
- git: { <<: *whole, dest: '{{ dir }}/flat', recursive: false }
- shell: ls {{ dir }}/flat/part
