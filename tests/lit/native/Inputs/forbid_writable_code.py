"""Runs a command that the kernel kills if it asks for memory that is both writable and executable."""

import ctypes
import mmap
import os
import platform
import struct
import sys

LOAD, AND, JUMP_IF_EQUAL, RETURN = 0x20, 0x54, 0x15, 0x06
CALL_NUMBER, THIRD_ARGUMENT = 0, 32
MMAP, MPROTECT = {"x86_64": (9, 10), "aarch64": (222, 226)}[platform.machine()]
KILL, ALLOW = 0x80000000, 0x7FFF0000
PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS, SECCOMP_MODE_FILTER = 22, 38, 2
BOTH = mmap.PROT_WRITE | mmap.PROT_EXEC

# An operation, how many to skip if true and if false, and an operand.
steps = [
    (LOAD, 0, 0, CALL_NUMBER),
    (JUMP_IF_EQUAL, 1, 0, MMAP),
    (JUMP_IF_EQUAL, 0, 4, MPROTECT),
    (LOAD, 0, 0, THIRD_ARGUMENT),
    (AND, 0, 0, BOTH),
    (JUMP_IF_EQUAL, 0, 1, BOTH),
    (RETURN, 0, 0, KILL),
    (RETURN, 0, 0, ALLOW),
]
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
program = struct.pack("HP", len(steps), ctypes.addressof(code))
prctl = ctypes.CDLL(None, use_errno=True).prctl
if prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) or prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, program):
    sys.exit(f"cannot install the filter: {os.strerror(ctypes.get_errno())}")
os.execvp(sys.argv[1], sys.argv[1:])
