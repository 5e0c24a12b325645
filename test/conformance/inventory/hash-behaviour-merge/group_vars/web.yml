app: {tags: [web], tls: {cert: web}}
