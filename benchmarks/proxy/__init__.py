"""The proxy beside its peers, on loopback. benchmarks/README.md has the method and the results.

`subjects` starts each proxy before the `model`, `load` asks through it, `timing` and `memory`
measure, and `report` prints. Linux only.
"""
