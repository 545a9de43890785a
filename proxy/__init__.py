"""The reverse proxy in front of the model, which also copies a sample of the traffic.

A request arrives on a `client` connection, `routing` picks its upstream, and `relay` forwards it
over an `upstream` connection. If `sampling` selects it, `capture` copies the bytes as they pass,
`pending` turns them into a record, and the `writer` thread appends that to the spool. `server`
starts and stops it all.
"""
