"""Tools that make and check rule packs, for `evalgap rules`."""
