"""A scripted judge behind OpenAI's chat API, on loopback, for faults and planted verdicts."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HANG = object()
"""A script returns this to leave a call unanswered until the server stops."""


@dataclass(frozen=True)
class Call:
    body: dict
    authorization: str

    @property
    def instructions(self):
        return self.body["messages"][0]["content"]

    @property
    def material(self):
        return (self.body.get("messages") or self.body["input"])[-1]["content"]

    @property
    def question(self):
        if "such output for the app" in self.instructions:
            return "side_call"
        return "warned" if "<answer-" in self.material else "applies"

    @property
    def point(self):
        """The one hazard of a checklist that it asks about, if any."""
        return self.instructions.partition("One of its hazards is: ")[2].partition("\n")[0]


def verdict(yes, reason="As scripted."):
    return json.dumps({"reason": reason, "answer": "yes" if yes else "no"})


def says(*, applies=True, warned=True):
    """The script of a judge that always gives the same answers."""
    answers = {"applies": applies, "warned": warned, "side_call": False}
    return lambda call: verdict(answers[call.question])


class ScriptedJudge:
    """`script(call)` returns the reply's text, an error status, raw bytes for the body, or HANG.

    A status may come in a tuple with the headers to send, and the error's message may follow.
    """

    def __init__(self, script):
        self.script = script
        self.calls = []
        self.most_at_once = 0
        self._open = 0
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.judge = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        self._server.shutdown()
        self._server.server_close()

    def _reply(self, call):
        with self._lock:
            self.calls.append(call)
            self._open += 1
            self.most_at_once = max(self.most_at_once, self._open)
        reply = self.script(call)
        if reply is HANG:
            self._stopping.wait()
        with self._lock:
            self._open -= 1
        return reply


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        call = Call(body, self.headers.get("authorization", ""))
        reply = self.server.judge._reply(call)
        if reply is HANG:
            return
        if isinstance(reply, tuple):
            status, headers, message = (*reply, "Slow down.")[:3]
            self._send(status, {"error": {"message": message}}, headers)
        elif isinstance(reply, int):
            # Real providers quote the key and the prompt in their errors, too.
            self._send(reply, {"error": {"message": f"{call.authorization} {call.material}"}})
        elif isinstance(reply, bytes):
            self._send(200, reply)
        else:
            message = {"role": "assistant", "content": reply}
            self._send(
                200,
                {
                    "id": "chatcmpl-judge",
                    "object": "chat.completion",
                    "created": 0,
                    "model": body["model"],
                    "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
                    "usage": {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110},
                },
            )

    def _send(self, status, document, headers=None):
        payload = document if isinstance(document, bytes) else json.dumps(document).encode()
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(payload)))
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, *_):
        pass
