#!/bin/sh
echo "$(id -u)@$(hostname)" > ~/whoami
