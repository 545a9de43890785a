"""ClickHouse's HTTP interface in front of chdb, for tests. It prints its port.

    python tests/support/clickhouse_front.py FOLDER [--port 8123] [--user NAME:PASSWORD]

The SQL runs on the real engine. Log-in, grants and the limits of HTTP are imitated.
"""

import argparse
import base64
import os
import re
import ssl
import sys
import tempfile
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import chdb

MAX_URI_SIZE = 1024 * 1024
MAX_FIELD_VALUE_SIZE = 128 * 1024
MAX_FIELDS = 1000
MAX_QUERY_SIZE = 256 * 1024
TRANSPORT = {"query", "database", "query_id", "wait_end_of_query", "client_protocol_version"}
STATUSES = {36: 400, 60: 404, 62: 400, 81: 404, 115: 404, 497: 403, 516: 403}
INSERT = re.compile(rb"(INSERT INTO [\w.`]+) FORMAT (\w+)\n")
ROWS_ONLY = re.compile(r"\s*(SELECT|WITH|SHOW|INSERT|ALTER TABLE \w+ DELETE)\b")


def refusal(code, name, message):
    return RuntimeError(f"Code: {code}. DB::Exception: {message}. ({name})")


def quoted(text):
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def form_fields(body, boundary):
    for part in body.split(b"--" + boundary.encode())[1:-1]:
        head, _, value = part.partition(b"\r\n\r\n")
        yield re.search(rb'name="(.*?)"', head)[1].decode(), value[:-2].decode()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    engine = state = None

    def log_message(self, *_):
        pass

    def handle(self):
        try:
            with suppress(OSError):
                # The base class stops at a request line of 64 KiB.
                while line := self.rfile.readline(2 * MAX_URI_SIZE):
                    self.raw_requestline = line
                    if not self.parse_request():
                        break
                    self.answer()
                    if self.close_connection:
                        break
        finally:
            if self.engine:
                self.engine.close()

    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, headers = HTTPStatus.OK, {}
        try:
            result = b"Ok.\n" if self.path == "/ping" else self.run(body)
        except RuntimeError as error:
            code = int((re.findall(r"Code: (\d+)", str(error)) or [1000])[0])
            status, result = STATUSES.get(code, 500), str(error).encode()
            headers["X-ClickHouse-Exception-Code"] = code
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(result)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(result)

    def run(self, body):
        options = self.server.options
        user = self.log_in()
        fields = dict(parse_qsl(urlsplit(self.path).query, keep_blank_values=True))
        if boundary := self.headers.get_boundary():
            fields, body = fields | dict(form_fields(body, boundary)), b""
        if len(self.path) > MAX_URI_SIZE or len(fields) > MAX_FIELDS:
            raise refusal(36, "BAD_ARGUMENTS", "The URI is too long, or has too many fields")
        if any(len(value.encode()) > MAX_FIELD_VALUE_SIZE for value in fields.values()):
            raise refusal(1000, "POCO_EXCEPTION", "HTML Form Exception: Field value too long")
        self.configure(fields)

        text = fields.get("query", "").encode() + body
        if insert := INSERT.match(text):
            with tempfile.NamedTemporaryFile(dir=options.folder) as rows:
                rows.write(text[insert.end() :])
                rows.flush()
                into, shape = insert[1].decode(), insert[2].decode()
                self.engine.query(f"{into} FROM INFILE {quoted(rows.name)} FORMAT {shape}")
            return b""
        if len(text) > MAX_QUERY_SIZE:
            raise refusal(62, "SYNTAX_ERROR", "Max query size exceeded")
        sql = text.decode()
        if user in options.rows_only and not ROWS_ONLY.match(sql):
            needed = f"it's necessary to have the grant {' '.join(sql.split()[:2])} ON db.table"
            raise refusal(497, "ACCESS_DENIED", f"{user}: Not enough privileges. {needed}")
        if options.version:
            sql = sql.replace("version()", quoted(options.version))
        shape = re.search(r"\bFORMAT (\w+)\s*$", sql)
        values = {name[6:]: value for name, value in fields.items() if name.startswith("param_")}
        return self.engine.query(sql, shape[1] if shape else "TSV", params=values).bytes()

    def log_in(self):
        users = dict(each.split(":", 1) for each in self.server.options.user or ["default:"])
        if self.headers.get("X-ClickHouse-SSL-Certificate-Auth") == "on":
            user = self.headers["X-ClickHouse-User"]
            names = self.connection.getpeercert().get("subjectAltName", ())
            known = user in users and ("DNS", user) in names
        else:
            basic = self.headers.get("Authorization", "").removeprefix("Basic ")
            user, password = (base64.b64decode(basic).decode() or "default:").split(":", 1)
            known = users.get(user) == password
        if not known:
            raise refusal(516, "AUTHENTICATION_FAILED", f"{user}: Authentication failed")
        return user

    def configure(self, fields):
        """No request inherits another's settings, but most repeat them."""
        options = self.server.options
        settings = dict(each.split("=", 1) for each in options.default) | {
            name: value
            for name, value in fields.items()
            if name not in TRANSPORT and not name.startswith("param_")
        }
        if (state := (fields.get("database"), settings)) == self.state:
            return
        if self.engine:
            self.engine.close()
        self.engine, self.state = chdb.connect(self.server.address), None
        if settings:
            self.engine.query("SET " + ", ".join(f"{k} = {quoted(v)}" for k, v in settings.items()))
        if database := fields.get("database"):
            self.engine.query(f"USE `{database}`")
        self.state = state


class Server(ThreadingHTTPServer):
    request_queue_size = 128


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path)
    add("--port", type=int, default=0)
    add("--user", action="append", metavar="NAME:PASSWORD")
    add("--rows-only", action="append", default=[], metavar="NAME", help="a user with no DDL")
    add("--default", action="append", default=[], metavar="SETTING=VALUE")
    add("--certificate", help="a PEM file with the key and the chain; turns TLS on")
    add("--client-ca", help="demand a client certificate from this authority")
    add("--config-file", help="ClickHouse's own, as for Keeper")
    add("--version", help="the one to report")
    add("--end-with-stdin", action="store_true")
    return parser.parse_args()


def main():
    options = parse_options()
    options.folder.mkdir(parents=True, exist_ok=True)
    server = Server(("127.0.0.1", options.port), Handler)
    server.options, server.address = options, str(options.folder / "clickhouse")
    if options.config_file:
        server.address += f"?config-file={options.config_file}"
    if options.certificate:
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(options.certificate)
        if options.client_ca:
            tls.load_verify_locations(options.client_ca)
            tls.verify_mode = ssl.CERT_REQUIRED
        server.socket = tls.wrap_socket(server.socket, True, do_handshake_on_connect=False)
    if options.end_with_stdin:
        threading.Thread(target=lambda: (sys.stdin.read(), os._exit(0)), daemon=True).start()
    # The engine lives for as long as any connection does.
    with chdb.connect(server.address):
        print(server.server_port, flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
