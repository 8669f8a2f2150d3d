"""A tab without a browser: it speaks the exchange through Dash's endpoint, as assets/10-exchange.js does."""

import base64
import secrets

import msgspec

from dashboard.components.shell.exporting import export
from dashboard.scenario.document import from_data
from dashboard.web.actions import call


class Tab:
    def __init__(self, http, url=""):
        """`http` is a Flask test client or a requests session. Tabs that share one are one visitor."""
        self.http = http
        self.url = url
        self.name = secrets.token_hex(6)
        self.number = 0
        self.state = {"path": "/", "view": {}, "scenario": None, "digest": "", "shown": None}
        self.copy = None
        self.tree = None
        self.sections = {}
        self.reply = {}

    def open(self, **state):
        self.http.get(f"{self.url}/")
        self.exchange(**state)
        return self

    def sent(self, action, *values, **fields):
        self.number += 1
        own = {"tab": self.name, "number": self.number, "scenario": self.state["scenario"]}
        return {**own, "action": action, "values": values, "fields": fields}

    def send(self, action, *values, **fields):
        """Returns "" once it is saved, why it was refused, or None if it is not settled."""
        reply = self.exchange(actions=[self.sent(action, *values, **fields)])
        return reply.get("settled", {}).get(f"{self.name}/{self.number}")

    def post(self, request):
        message = {"id": 1, "body": msgspec.json.encode(request).decode()}
        body = {
            "output": "screen.reply",
            "outputs": {"id": "screen", "property": "reply"},
            "inputs": [{"id": "screen", "property": "request", "value": message}],
            "changedPropIds": ["screen.request"],
        }
        response = self.http.post(f"{self.url}/_dash-update-component", json=body)
        assert response.status_code == 200, response.text
        return msgspec.json.decode(response.text)["response"]["screen"]["reply"]

    def exchange(self, **request):
        answer = self.post({**self.state, "known": list(self.sections), **request})
        assert "refused" not in answer, answer
        reply = self.reply = msgspec.json.decode(answer["body"])
        self.state |= {name: reply.get(name) for name in ("path", "view", "scenario", "shown")}
        if "copy" in reply:
            self.copy, self.state["digest"] = reply["copy"], reply["digest"]
        if "tree" in reply:
            held, self.sections, self.tree = self.sections | reply.get("sections", {}), {}, reply["tree"]
            self._collect(self.tree, held)
        return reply

    def _collect(self, node, held):
        if isinstance(node, list) and node[0] == "Section":
            self.sections[node[1]["digest"]] = held[node[1]["digest"]]
            self._collect(held[node[1]["digest"]], held)
        elif isinstance(node, list):
            for child in node[2]:
                self._collect(child, held)

    def finish(self):
        """Ask again until the run has ended."""
        while self.reply.get("refresh") == 0:
            self.exchange(polling=True)
        return self

    def text(self, node=None):
        node = self.tree if node is None else node
        if not isinstance(node, list):
            return "" if isinstance(node, bool) else str(node)
        children = [self.sections[node[1]["digest"]]] if node[0] == "Section" else node[2]
        return "".join(self.text(child) for child in children if child is not None)

    def downloaded(self):
        return base64.b64decode(self.reply["downloads"][0]["data"])

    def scenario(self):
        assert self.send(call(export, "json")) == ""
        return from_data(msgspec.json.decode(self.downloaded()))
