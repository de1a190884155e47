"""One player's browser. Tests act through the page, and ask the API what really happened."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.api import Player
from tests.support.processes import wait_for
from tests.support.spec import find_operation

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

# Pauses are a hundredth of their length, but trivia waits for its tap. Speech is written down,
# with what the table showed at the time.
PREPARE = """
const later = setTimeout;
window.setTimeout = (act, delay) => later(act, delay > 5000 ? 600000 : delay / 100);
window.spoken = [];
speechSynthesis.speak = (utterance) => queueMicrotask(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  spoken.push({
    text: utterance.text,
    rate: utterance.rate,
    lit: all("#show .lit").map((each) => each.dataset.card).sort(),
    score: all("#me .score")[0]?.textContent,
  });
  utterance.onend();
});
addEventListener("securitypolicyviolation", (event) => console.error(event.violatedDirective));
"""


class Device:
    def __init__(self, browser, api, **options):
        self.api, self.faults, self.operations, self.moves = api, [], set(), []
        # Chromium logs every request that fails, and a refused move is one.
        self.expected_failures = ["status of 409"]
        self.context = browser.new_context(**{**DESKTOP, "reduced_motion": "reduce", **options})
        self.context.add_init_script(PREPARE)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", lambda message: self._note_message(message))
        self.page.on("request", lambda request: self._note_request(request))
        self.is_touched = options.get("has_touch", False)

    def _note_message(self, message):
        if message.type == "error" and not any(x in message.text for x in self.expected_failures):
            self.faults.append(message.text)

    def _note_request(self, request):
        path = urlsplit(request.url).path
        if not request.url.startswith(f"{self.api.url}/"):
            self.faults.append(f"{request.url} is on another host")
        elif request.resource_type == "fetch":
            if operation := find_operation(request.method, path):
                self.operations.add(operation["operationId"])
            else:
                self.faults.append(f"{request.method} {path} is not in the spec")
            if request.method == "POST":
                self.moves.append(path.rpartition("/")[2])

    def __call__(self, selector):
        return self.page.locator(selector)

    def card(self, card):
        return self(f".near [data-card='{card}']")

    def cards(self, selector):
        return self(selector).evaluate_all("all => all.map((each) => each.dataset.card)")

    def press(self, target):
        target = self(target) if isinstance(target, str) else target
        (target.tap if self.is_touched else target.click)()

    def choose(self, option):
        """Press something in the sidebar, which on a narrow screen must be opened first."""
        if not self("#sidebar").is_visible():
            self.press("#open-sidebar")
        self.press(option)

    def open(self):
        self.page.goto(self.api.url)
        expect(self("#menu")).to_be_visible()

    def start(self, name, code=None, **choices):
        """Fill in the menu, skip the trivia, and take the seat."""
        if self.page.url == "about:blank":
            self.open()
        self("[name=player]").fill(name)
        for field, value in choices.items():
            self(f"[name={field}][value='{value}']").check()
        if code:
            self("[name=code]").fill(code)
        self.press("#start")
        self.skip_trivia()

    def skip_trivia(self):
        self.press("#trivia")
        seat = json.loads(self.page.evaluate("sessionStorage['muggins.seat']"))
        self.player = Player(self.api, seat["gameId"], seat["token"])

    def sit(self, player):
        """Come back to a seat that was taken through the API."""
        self.player = player
        seat = {"gameId": player.game_id, "token": player.token, "entropy": "0123456789abcdef"}
        seat["commitment"] = player.view()["commitment"]
        self.open()
        self.page.evaluate("seat => { sessionStorage['muggins.seat'] = seat }", json.dumps(seat))
        self.page.goto(self.api.url)
        return self.settle()

    def settle(self):
        """The view, once the page has caught up with it."""
        view = self.player.view()
        actions = " ".join(view["you"]["actions"])
        table = f"#table[data-seq='{view['seq']}'][data-actions='{actions}']"
        self("#results" if view["result"] else table).wait_for()
        return view

    def after(self, view):
        """The next view, once the move just made from `view` has been taken and shown."""
        wait_for(lambda: self.player.view()["seq"] > view["seq"])
        return self.settle()

    def step(self, view):
        """Make the simplest move that the view offers."""
        you = view["you"]
        action = you["actions"][-1]
        if action == "discard":
            for card in you["hand"][: you["discard_count"]]:
                self.press(self.card(card))
        controls = {"cut": "#deck.glow", "play": "#hand .glow >> nth=0"}
        self.press(controls.get(action, f"#{action}"))
        return self.after(view)

    def play_until(self, reached=lambda view: False):
        view = self.settle()
        while not view["result"] and not reached(view):
            view = self.step(view)
        return view

    def drag_together(self, first, *others):
        for onto, card in zip((first, *others), others, strict=False):
            self.card(card).drag_to(self.card(onto))

    def spoken(self):
        return self.page.evaluate("spoken")
