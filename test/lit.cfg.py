"""Configuration of the lit tests; lit.site.cfg.py.in supplies the paths."""

import os

import lit.formats

config = globals()["config"]

config.name = "SysY"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".sy", ".test"]
# sysy-test runs the cases in Programs.
config.excludes = ["Inputs", "Programs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.sysy_build_dir, "test")

config.environment["PATH"] = os.pathsep.join([
    os.path.join(config.sysy_build_dir, "bin"),
    config.llvm_tools_dir,
    config.environment["PATH"],
])
config.substitutions.append(("%{source}", config.sysy_source_dir))
config.substitutions.append(("%{build}", config.sysy_build_dir))
