#!/bin/sh
echo "key of $2"
