- { uri: { url: '{{ base }}/text' }, check_mode: true, vars: { unstable: [msg] } }
- uri: { url: '{{ base }}/text?X-Two-Words=b' }
- uri: { url: '{{ base }}/text', return_content: true, method: head }
- uri: { url: '{{ base }}/text', method: 'GET /' }
- uri: { url: '{{ base }}/text/201', return_content: true }
- uri: { url: '{{ base }}/missing' }
- uri: { url: '{{ base }}/missing', status_code: '200,404', return_content: true }
- uri: { url: '{{ base }}/text/500?Content-Type=application/problem%2Bjson&is=[1,2.5]' }
- uri: { url: '{{ base }}/text?Content-Type=application/json&is=broken' }
- uri: { url: '{{ base }}/text?Content-Type=text/plain&is=[1]' }
- uri: { url: '{{ base }}/text?Content-Type=text/plain;charset=latin1&is=%C3%A9', return_content: true }
  vars: { unstable: [is] }
- uri: { url: '{{ base }}/echo', force: true, http_agent: me, headers: { X-Number: 1, X-Empty: '' } }
- uri: { url: '{{ base }}/echo', method: POST }
- uri: { url: '{{ base }}/echo', method: POST, body: "@a\nb" }
- uri: { url: '{{ base }}/echo', method: PUT, body_format: json, body: { b: [1, é, null], a: true } }
- uri: { url: '{{ base }}/echo', method: PATCH, body_format: json, body: '{"a":1}', headers: { content-type: application/x } }
- uri: { url: '{{ base }}/echo', body_format: json }
- uri: { url: '{{ base }}/echo', method: POST, body_format: form-urlencoded, body: { a: b c&~*é, 'n': [1, 2], none: null, t: true } }
- uri: { url: '{{ base }}/echo', method: POST, body_format: form-urlencoded, body: [[a, 1], [a, 2]] }
- uri: { url: '{{ base }}/echo', method: POST, body_format: form-urlencoded, body: [a] }
  vars: { unstable: [msg] }
- shell: printf upload >{{ dir }}/up.txt
- uri:
    url: '{{ base }}/echo'
    method: POST
    body_format: form-multipart
    body:
      text: plain
      given: { content: '{}', filename: a.json, mime_type: application/json }
      file: { filename: '{{ dir }}/up.txt' }
      raw: { filename: '{{ dir }}/up.txt', multipart_encoding: 7or8bit }
  vars: { unstable: [content_length, msg] }
- uri: { url: '{{ base }}/echo', method: POST, src: '{{ dir }}/up.txt' }
- { uri: { url: '{{ base }}/echo', method: POST, src: '{{ dir }}/up.txt', remote_src: true }, vars: &two { round_trips: 2 } }
- { uri: { url: '{{ base }}/redirect/302?to=/echo', headers: { X-A: a, X-B: b }, unredirected_headers: [x-b] }, vars: *two }
- uri: { url: '{{ base }}/redirect/302?to=/echo', follow_redirects: none, status_code: 302 }
  vars: { unstable: [body] }
- uri: { url: '{{ base }}/redirect/302?to=/echo', method: POST, body: a }
- { uri: { url: '{{ base }}/redirect/301?to=/echo', method: POST, body: a, follow_redirects: all }, vars: *two }
- { uri: { url: '{{ base }}/redirect/301?to=/echo', method: PUT, body: a, follow_redirects: all }, vars: *two }
- { uri: { url: '{{ base }}/redirect/307?to=/echo', method: POST, body: a, follow_redirects: all }, vars: *two }
- { uri: { url: '{{ base }}/redirect/303?to=/echo', method: POST, body: a, follow_redirects: urllib2 }, vars: *two }
- uri: { url: '{{ base }}/redirect/307?to=/echo', method: POST, body: a, follow_redirects: urllib2 }
- { uri: { url: '{{ base }}/redirect/302' }, vars: { unstable: [msg] } }
- uri: { url: '{{ base }}/basic' }
- { uri: { url: '{{ base }}/basic', user: ann, password: 's3"cr et' }, vars: *two }
- { uri: { url: '{{ base }}/digest', user: ann, password: secret }, vars: *two }
- uri: { url: '{{ base }}/echo', user: ann, password: secret }
- uri: { url: '{{ base }}/echo', user: ann, password: secret, force_basic_auth: true }
- { uri: { url: '{{ base }}/gzip', return_content: true }, vars: { unstable: [msg, content_length] } }
- { uri: { url: '{{ base }}/files/a.txt', dest: '{{ dir }}/a', mode: '0600' }, vars: &file { unstable: [uid, gid, owner, group], round_trips: 2 } }
- { uri: { url: '{{ base }}/files/a.txt', dest: '{{ dir }}/a', status_code: [200, 304] }, vars: { unstable: [uid, gid, owner, group, body], round_trips: 2 } }
- { uri: { url: '{{ base }}/files/a.txt', dest: '{{ dir }}/a' }, vars: *file }
- { uri: { url: '{{ base }}/text', dest: '{{ dir }}/a', return_content: true }, vars: *file }
- { uri: { url: '{{ base }}/files/b.txt', dest: '{{ dir }}' }, vars: *file }
- { uri: { url: '{{ base }}/missing', dest: '{{ dir }}/c' }, vars: *file }
- uri: { url: '{{ base }}/text', creates: '{{ dir }}/a' }
- uri: { url: '{{ base }}/text', removes: '{{ dir }}/none' }
- { uri: { url: '{{ secure }}/text' }, vars: &worded { unstable: [msg] } }
- uri: { url: '{{ secure }}/text', ca_path: '{{ ca }}' }
- uri: { url: '{{ secure }}/text', validate_certs: false }
- { uri: { url: '{{ base }}/silent', timeout: 1 }, vars: *worded }
- { uri: { url: '{{ base }}/silent', timeout: 1, status_code: -1 }, vars: *worded }
- shell: cd {{ dir }}; tail *
