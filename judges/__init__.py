"""Safety rules, and the cascade that turns an exchange into verdicts.

`cascade.py` is the entry point: the gate (`gate/`) raises rules, and a judge decides each one. The
`Judge` protocol is in `base.py`, and `local/`, `llm/` and `custom/` implement it. To add a judge of
your own, see examples/phrase_judge.py; nothing here needs to change.
"""
