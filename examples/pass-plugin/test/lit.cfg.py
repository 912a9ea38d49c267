"""Configuration of the plugin's tests; the target `check` runs them."""

import lit.formats

config = globals()["config"]
build = globals()["lit_config"].params["build"]

config.name = "Strides"
config.test_format = lit.formats.ShTest()
config.suffixes = [".sy"]
config.test_exec_root = f"{build}/test"
config.substitutions.append(("%{plugin}", f"{build}/Strides.so"))
