"""Configures lit. Run it through ctest, or with --param bin=BUILD/bin for another build folder."""

import os
import subprocess
import sys
from typing import Any

import lit.formats  # type: ignore[import-not-found]

# lit runs this file with these two already defined.
config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

config.name = "seafan"
config.suffixes = [".sea", ".sbc", ".js", ".test"]
config.excludes = ["Inputs"]
config.test_format = lit.formats.ShTest(execute_external=True)
config.test_source_root = os.path.dirname(os.path.abspath(__file__))

root = os.path.dirname(os.path.dirname(config.test_source_root))
binaries = os.path.abspath(lit_config.params.get("bin", os.path.join(root, "build", "bin")))
build = os.path.dirname(binaries)
llvm_tools = subprocess.check_output(["llvm-config-19", "--bindir"], text=True).strip()

with open(os.path.join(build, "CMakeCache.txt"), encoding="utf-8") as cache:
    settings = cache.read().splitlines()
if "SEAFAN_LLVM:BOOL=OFF" not in settings:
    config.available_features.add("llvm")
if "SEAFAN_SANITIZE:STRING=" not in settings:
    config.available_features.add("sanitizer")
if "emulated" in lit_config.params:
    config.available_features.add("emulated")

config.test_exec_root = os.path.join(build, "tests", "lit")
config.environment["PATH"] = os.pathsep.join([binaries, llvm_tools, os.environ["PATH"]])
config.environment["PYTHONPATH"] = os.path.join(root, "tools", "python")
config.substitutions += [("%root", root), ("%build", build), ("%python", sys.executable)]
config.substitutions.insert(0, ("%before-and-after", f"bash {config.test_source_root}/passes/Inputs/before_and_after.sh %s"))
