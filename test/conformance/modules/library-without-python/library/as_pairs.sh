#!/bin/sh
. "$1"
printf '{"got": "%s %s"}' "$text" "$_ansible_check_mode"
