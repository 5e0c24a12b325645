web_app_port: 8080
web_app_release: "1.0"
web_app_index: index.html
