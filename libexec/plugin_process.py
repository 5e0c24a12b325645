"""Runs a project's Python plugins for Conn3x, with the ansible-core that is installed for this Python."""

from conn3x_plugins.supervisor import main

main()
