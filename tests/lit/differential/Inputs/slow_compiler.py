#!/usr/bin/env python3
"""Stands in for a Seafan whose compiler goes wrong on a large function, in the way that FAULT names."""

import os
import sys

if "--trace-opt" in sys.argv:
    is_large = "v31" in open(sys.argv[-1]).read()
    while is_large and os.environ["FAULT"] == "hang":
        pass
    if is_large and os.environ["FAULT"] == "budget":
        print("[aborted optimizing <JSFunction subject> because: it exceeded its work budget]")
    else:
        print("[completed compiling <JSFunction subject> - took 0.000, 0.000 ms]")
