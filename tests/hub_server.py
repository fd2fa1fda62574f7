"""A server on loopback that serves files as the Hugging Face hub does, and notes each request."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class HubServer(ThreadingHTTPServer):
    """`files` maps a file's name to its bytes. `before_sending` may hold a transfer up."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.requests, self.downloads = {}, [], []
        self.before_sending = lambda name: None
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, request, client_address):
        pass  # A test may kill the client.


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def parse_request(self):
        self.server.requests.append(self.raw_requestline)
        return super().parse_request()

    def do_HEAD(self):
        revision, name = self.path.split("/")[-2:]
        content = self.server.files.get(name)
        self.send_response(403 if content is None else 200)
        self.send_header("X-Repo-Commit", revision)
        self.send_header("ETag", hashlib.sha256(content or b"").hexdigest())
        self.send_header("Content-Length", str(len(content or b"")))
        self.end_headers()
        return name, content

    def do_GET(self):
        name, content = self.do_HEAD()
        if content is not None:
            self.server.downloads.append(name)
            self.server.before_sending(name)
            self.wfile.write(content)
