"""One tab in real Chromium, with what tests need beyond Playwright's own `page`."""

import base64
import os
import shutil
from pathlib import Path

import msgspec

from dashboard.scenario.document import from_data

SIZES = {"desktop": (1440, 900), "small": (1024, 768), "phone": (390, 844)}
BROWSERS = ("chromium", "chromium-browser", "google-chrome")

DROP = """files => {
    const dataTransfer = new DataTransfer();
    const bytes = data => Uint8Array.from(atob(data), c => c.charCodeAt(0));
    for (const [name, data] of files) dataTransfer.items.add(new File([bytes(data)], name));
    const drop = new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true});
    document.querySelector("main").dispatchEvent(drop);
}"""

PHASE = "html[data-phase='{}']"


def launch_chromium(playwright):
    """QUEUESCOPE_CHROMIUM, else one on the PATH, else Playwright's own. With none, this fails: it never skips."""
    path = os.environ.get("QUEUESCOPE_CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    return playwright.chromium.launch(executable_path=path)


class Window:
    def __init__(self, page, server):
        self.page = page
        self.server = server
        page.set_default_timeout(60_000)  # For a busy machine. Nothing that passes waits for it.
        self.errors = []  # Console errors, uncaught exceptions and outside requests.
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("request", self._check_request)

    def _check_request(self, request):
        if not request.url.startswith((f"{self.server.url}/", "data:", "blob:")):
            self.errors.append(f"Outside request: {request.url}")

    def open(self, path="/"):
        self.page.goto(path if path.startswith("http") else self.server.url + path, wait_until="commit")
        return self.painted()

    def painted(self, phase="idle"):
        """Wait until every action so far is saved, its run has ended and its charts are drawn."""
        self.page.wait_for_selector(PHASE.format(phase), state="attached")
        return self

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()
        return self.painted()

    def fill(self, label, text):
        """Type into the field of that label, and press Enter."""
        field = self.page.get_by_label(label, exact=True)
        field.fill(text)
        field.press("Enter")
        return self.painted()

    def choose(self, menu, item):
        """Pick the item whose text starts so, from a menu in the top bar."""
        self.page.get_by_role("banner").get_by_role("button", name=menu, exact=True).click()
        self.page.locator(".dropdown-menu.show").get_by_text(item).first.click()

    def drop(self, files):
        """Drop files, given as {name: text or bytes}, on the page."""
        contents = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
        self.page.evaluate(DROP, [[name, base64.b64encode(data).decode()] for name, data in contents.items()])
        return self.painted()

    def load(self, scenario, path="/"):
        """Open a `Scenario`, or a scenario file's text, as a new one of this visitor's."""
        text = scenario if isinstance(scenario, str) else msgspec.json.encode(scenario)
        if self.page.url == "about:blank":
            self.open(path)
        self.drop({"scenario.yaml": text})
        self.page.get_by_role("dialog", name="Import report").get_by_role("button", name="Done").click()
        self.page.evaluate("path => queuescope.send({kind: 'view', path})", path)
        return self.painted()

    def export(self, item):
        with self.page.expect_download() as download:
            self.choose("Export", item)
        return Path(download.value.path()).read_bytes()

    def scenario(self):
        """The scenario as the server has it, through the Export menu."""
        return from_data(msgspec.json.decode(self.export("Scenario (JSON)")))

    def figure(self, name):
        """The traces that a chart now shows."""
        return self.page.evaluate("name => JSON.parse(JSON.stringify(document.getElementById(name).data))", name)
