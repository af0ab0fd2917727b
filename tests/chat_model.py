"""A stand-in for a language model, which knows the example's labels, and a server for it on loopback."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from conftest import EXAMPLE_ENTRY, example_lines, write, write_example_lines

import cpa

LINES = 120
PROMPT_ROW = re.compile(r'^(q\d+-\d+-\d+) (".*")$', re.MULTILINE)
TRUTH = {line.marked(): line.label for line in example_lines(LINES)}


def write_throw(labelled=0):
    """The start of the example, of which only the first few lines keep their labels."""
    kept = {line.id for line in example_lines(labelled)}
    write("entries/throw.tsv", EXAMPLE_ENTRY.read_bytes())
    write_example_lines(
        "concordances/throw.tsv", 0, LINES, lambda x: x.label if x.id in kept else ""
    )


def asked_in(prompt):
    """Each code of a prompt, with its sentence."""
    return {code: json.loads(quoted) for code, quoted in PROMPT_ROW.findall(prompt)}


def reply_to(prompt, label_of=TRUTH.get):
    rows = (f"{code}: {label_of(sentence)}\n" for code, sentence in asked_in(prompt).items())
    return "".join(rows) + "END\n"


def prompts_for(**options):
    return [
        path.read_text("utf-8") for path in cpa.ask("throw", prompts="prompts", **options).prompts
    ]


def answer(label_of=TRUTH.get, model="large", **options):
    """Take the whole route through files."""
    text = "".join(reply_to(prompt, label_of) for prompt in prompts_for(model=model, **options))
    return cpa.ask("throw", answers=[write("reply.txt", text)], model=model, **options)


def completion(text, finish_reason="stop"):
    message = {"role": "assistant", "content": text}
    return 200, {"choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]}


def prompt_of(request):
    return request["body"]["messages"][0]["content"]


@contextmanager
def chat_server(respond=lambda request: completion(reply_to(prompt_of(request)))):
    """Yields the address and the list of requests. `respond` gives a status and a body, or None to hang up."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            request = {"path": self.path, "headers": dict(self.headers), "body": body}
            requests.append(request)
            response = respond(request)
            if response is None:
                return
            status, content = response
            data = (content if isinstance(content, str) else json.dumps(content)).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(data)))
            self.send_header("Retry-After-Ms", "1")
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1", requests
        finally:
            server.shutdown()


def has_answers():
    return Path("model-labels").exists() and any(Path("model-labels").iterdir())
