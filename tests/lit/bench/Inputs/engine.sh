#!/bin/sh
# Stands for an engine, so that a test knows the ratios. Usage: engine.sh SPEEDS_FILE RESULT SCRIPT
# Each run takes the first line of the file for its speed.
echo "SPEED $(head -n 1 "$1") $2"
sed -i 1d "$1"
