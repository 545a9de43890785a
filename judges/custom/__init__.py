"""A user's own judge, named by the setting `judge: [{python: "pkg.module:factory"}]`."""
