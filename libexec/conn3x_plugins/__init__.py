"""The Python side of src/plugins. docs/contributing/plugin-process.md describes the process and its protocol."""
