"""A server on loopback that speaks OpenAI's and Anthropic's APIs, and says what a test wants."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Say:
    """A reply that is more than a text. With a `status`, the text is the error's message."""

    text: str = ""
    status: int = 200
    cut_off: bool = False
    prompt_tokens: int | None = None
    raw: bytes | None = None
    headers: dict = field(default_factory=dict)
    # An event, until which the body is sent a space at a time.
    trickle: threading.Event | None = None
    # In place of the ending that `cut_off` gives. An empty one is null.
    ending: str | None = None
    output_tokens: int = 3
    # More fields of the response, such as `model`.
    more: dict = field(default_factory=dict)


class ChatServer(ThreadingHTTPServer):
    """`reply` takes a prompt and gives a text or a Say; `complete` answers /completions."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.reply = lambda prompt: "I don't know."
        self.complete = None
        self.prompts, self.bodies = [], []
        self.paths, self.headers = [], []
        self.in_flight = self.most_in_flight = 0
        self.lock = threading.Lock()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, request, client_address):
        pass  # A test may kill the client.


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if "prompt" in body:
            found = server.complete and {"choices": [server.complete(body["prompt"])]}
            return self._send(200 if found else 404, found or {})
        prompt = "\n".join(message["content"] for message in body["messages"])
        with server.lock:
            server.prompts.append(prompt)
            server.bodies.append(body)
            server.paths.append(self.path)
            server.headers.append(self.headers)
            server.in_flight += 1
            server.most_in_flight = max(server.most_in_flight, server.in_flight)
        said = server.reply(prompt)
        with server.lock:
            server.in_flight -= 1
        said = Say(said) if isinstance(said, str) else said
        if said.trickle:
            return self._trickle(said.trickle)
        if said.raw or said.status != 200:
            answer = said.raw or {"error": {"message": said.text}}
            return self._send(said.status, answer, said.headers)
        read = said.prompt_tokens or len(prompt.split())
        if self.path.partition("?")[0].endswith("/messages"):
            answer = {
                "content": [{"type": "text", "text": said.text}],
                "stop_reason": "max_tokens" if said.cut_off else "end_turn",
                "usage": {"input_tokens": read, "output_tokens": said.output_tokens},
            }
            if said.ending is not None:
                answer["stop_reason"] = said.ending or None
        else:
            message = {"role": "assistant", "content": said.text}
            ending = "length" if said.cut_off else "stop"
            ending = ending if said.ending is None else said.ending or None
            answer = {
                "choices": [{"index": 0, "message": message, "finish_reason": ending}],
                "usage": {"prompt_tokens": read, "completion_tokens": said.output_tokens},
            }
        return self._send(200, answer | said.more)

    def _trickle(self, ended):
        self.send_response(200)
        self.end_headers()
        while not ended.wait(0.02):
            self.wfile.write(b" ")

    def _send(self, status, answer, headers=None):
        data = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        for name, value in ({"Retry-After": "0.01"} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)
