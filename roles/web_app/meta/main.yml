galaxy_info:
  role_name: web_app
  description: A small web server under systemd, to show handlers at work.
  license: MIT
argument_specs:
  main:
    short_description: Serve one page
    options:
      web_app_port: {type: int, description: The port to listen on.}
      web_app_release: {type: str, description: Shown on the page. A new one restarts the server.}
      web_app_index: {type: str, description: The name of the page. A new one reloads the server.}
