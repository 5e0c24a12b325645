origin: templates
