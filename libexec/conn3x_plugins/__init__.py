"""The Python side of src/plugins. docs/python-plugins.md describes the process and its protocol."""
