"""The relay in front of the model, and the copy that it takes of a sample of the traffic.

A request comes in on a `client` connection, `routing` picks its upstream, and `relay` passes it
over an `upstream` connection from the `pool`. If `sampling` chooses it, `capture` copies the bytes
as they go by, and the `writer` thread puts them in the spool. `server` starts and stops it all.
"""
