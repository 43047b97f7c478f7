"""`play --html`, with its page opened in Chromium and in Firefox."""

import json
from itertools import count

import pytest
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from beggar.notation import read_deal
from beggar.notation.alphabets import symbols_of
from beggar_spec.game import moments, opening
from beggar_spec.rule_sets import CLASSIC

pytestmark = pytest.mark.thorough

SIX_HANDS = "--J-K--Q-/A----J--Q/--K--A---/-Q-J---K-/---A--J-/-K-Q---A"
RATSCREW = ["--seed", "3", "--players", "3", "--rules", "ratscrew", "--false-slap", "0.02"]
DESKTOP, PHONE = {"width": 1000, "height": 1200}, {"width": 340, "height": 720}
NUMBERS = count()

# Goes to each step, and reads the table as it is drawn.
READ_TABLES = """return arguments[0].map(step => {
    window.goTo(step);
    const element = id => document.getElementById(id);
    const players = document.querySelectorAll("#lines path").length;
    const cards = (place, kind = "") =>
        [...document.querySelectorAll(`#place-${place} .card${kind}`)]
        .map(card => card.textContent.replace("10", "T") || "-").join("");
    const [laid, tricks] = element("counts").textContent.replaceAll(",", "").match(/[0-9]+/g).map(Number);
    return {
        hands: Array.from({ length: players }, (_, seat) => cards(seat)).join("/"),
        pile: cards(players), burnt: cards(players + 1), matching: cards(players, ".match"),
        cards: laid, tricks, words: element("words").textContent,
    };
})"""


class Page:
    def __init__(self, browser, trace):
        self.browser, self.trace = browser, trace

    def __getitem__(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        return [each.text for each in self.browser.find_elements("css selector", selector)]

    def script(self, source, *arguments):
        return self.browser.execute_script(source, *arguments)

    def press(self, key, shift=False):
        keys = ActionChains(self.browser)
        (
            keys.key_down(Keys.SHIFT).send_keys(key).key_up(Keys.SHIFT) if shift else keys.send_keys(key)
        ).perform()

    def until(self, condition):
        WebDriverWait(self.browser, 60, poll_frequency=0.05).until(lambda _: condition())

    def tables(self, steps=None):
        return self.script(READ_TABLES, steps or list(range(int(self["#scrubber"].get_property("max")) + 1)))

    @property
    def step(self):
        return int(self["#scrubber"].get_property("value"))


@pytest.fixture
def replay(browser, run, tmp_path):
    """Opens a game's page, which must raise no error and fetch nothing."""

    def open_page(*arguments, size=DESKTOP, address=""):
        file = tmp_path / f"game-{next(NUMBERS)}.html"
        result = run("play", *arguments, "--html", file, "--json", "--trace-cards")
        browser.browsing_context.set_viewport(browser.current_window_handle, size)
        browser.get(file.as_uri() + address)
        # Firefox can take the last page's change of its address for the arrival of this one.
        is_loaded = "return document.URL.startsWith(arguments[0]) && document.readyState === 'complete'"
        waiting = WebDriverWait(browser, 60, poll_frequency=0.05, ignored_exceptions=[WebDriverException])
        waiting.until(lambda _: browser.execute_script(is_loaded, file.as_uri()))
        browser.execute_script(
            "window.problems = []; window.onerror = message => window.problems.push(message)"
        )
        page = Page(browser, json.loads(result.stdout)["trace"])
        assert page["#words"].text
        return page

    yield open_page
    assert (
        browser.execute_script("return [...window.problems, ...performance.getEntriesByType('resource')]")
        == []
    )


@pytest.mark.parametrize(
    "arguments",
    [
        ["Casella 2024"],
        [SIX_HANDS],
        ["J-Q//K--/-A-@3", "--rules", "debt-passes"],
        ["Casella 2024", "--max-cards", "20"],
        ["--seed", "1", "--rules", "hand-of-three"],
        [*RATSCREW, "--max-cards", "300"],
        ["-Q--K-/J---A-", "--as", "reversed-pickup"],
    ],
    ids=" ".join,
)
def test_the_page_shows_the_trace(replay, arguments):
    page = replay(*arguments)
    shown = [
        (each["hands"], each["burnt"] + each["pile"], each["cards"], each["tricks"]) for each in page.tables()
    ]
    traced = [(each["hands"], each["pile"], each["cards"], each["tricks"]) for each in page.trace]
    # The page lingers on a table to show a choice or a slap.
    assert list(dict.fromkeys(shown)) == list(dict.fromkeys(traced))
    players = page.trace[0]["hands"].count("/") + 1
    assert len(page.texts("#lines path")) == players
    assert page.texts("#legend b") == [f"Player {seat + 1}" for seat in range(players)]


def test_a_house_rule_is_named_and_one_can_go_to_where_the_games_part(replay):
    page = replay("Casella 2024", "--as", "pile-not-cleared", "--max-cards", "60")
    assert "pile-not-cleared" in page["h1"].text
    page["#go-to-parting"].click()
    assert "the two games part" in page[".parting"].text
    assert page["#counts"].text == "10 cards laid, 1 trick"
    for button, tricks in [("#next-trick", 2), ("#next-trick", 3), ("#previous-trick", 2)]:
        page[button].click()
        assert page.step == next(step for step, scene in enumerate(page.trace) if scene["tricks"] == tricks)


def test_the_debt_the_loser_and_the_winner_are_marked(replay):
    page = replay("K-/---")
    page["#next"].click()
    assert page.texts(".role") == ["1 card", "1 card · stands to take the pile", "3 cards · owes 3 cards"]
    assert not page["#loop"].is_displayed()
    page["#last"].click()
    assert page.texts(".hand .role") == ["5 cards · the winner", "0 cards · out"]


def test_cards_have_their_ranks_and_suits_and_names(replay):
    page = replay("10H JS / 2C")
    assert page.texts("#place-0 .card") == ["10\n♥\ufe0e", "J\n♠\ufe0e"]
    page["#next"].click()
    assert page["#words"].text.startswith("Player 1 lays the ten of hearts.")
    assert replay("-J/-")["#place-0 .card"].accessible_name == "a plain card"


def test_a_slapped_pile_shows_its_match_and_burnt_cards_are_no_part_of_it(replay):
    slaps = [each for each in replay(*RATSCREW).tables() if "first to slap a top-bottom" in each["words"]]
    assert any(each["burnt"] for each in slaps)
    assert all(each["matching"] == 2 * each["pile"][0] for each in slaps)


def test_the_reach_and_the_chosen_card_are_marked(replay):
    page = replay("-KQA/--", "--rules", "hand-of-three", "--strategy", "highest")
    page["#next"].click()
    assert (page.texts(".reach"), page.texts(".chosen")) == (["", "Q"], ["K"])


def test_buttons_and_keys_move_alike(replay):
    page = replay("-Q--K-/J---A-")
    last = len(page.trace) - 1
    first_trick = next(step for step, scene in enumerate(page.trace) if scene["tricks"])
    moves = [
        ("#previous", [Keys.LEFT], 0),
        ("#next", [Keys.RIGHT], 1),
        ("#next-trick", [Keys.RIGHT, True], first_trick),
        ("#last", [Keys.END], last),
        ("#next", [Keys.RIGHT], last),
        ("#previous-trick", [Keys.LEFT, True], first_trick),
        ("#previous", [Keys.LEFT], first_trick - 1),
        ("#first", [Keys.HOME], 0),
    ]
    for button, _, step in moves:
        page[button].click()
        assert page.step == step
    for focused in ("#scrubber", "#speed"):
        for _, key, step in moves:
            page.script("arguments[0].focus()", page[focused])
            page.press(*key)
            assert page.step == step
    assert page["#speed"].get_property("value") == "1"


def test_space_presses_a_focused_button_and_otherwise_plays(replay):
    page = replay("J--/-J-")
    for label in ("Pause", "Play"):
        page.press(" ")
        assert page["#play"].text == label
    page["#first"].click()
    page["#next"].click()
    page.press(" ")
    assert (page.step, page["#play"].text) == (2, "Play")


def test_play_runs_to_the_end_and_stops(replay):
    page = replay("-Q--K-/J---A-")
    Select(page["#speed"]).select_by_value("100")
    page["#play"].click()
    page.until(lambda: (page.step, page["#play"].text) == (len(page.trace) - 1, "Play"))


def test_the_counts_go_on_rising_lap_after_lap(replay):
    page = replay("Casella 2024")
    assert page.browser.title.startswith("Casella 2024")
    assert page["#cycle"].get_property("textContent") == "Loop of 62 tricks"
    page.press(Keys.END)
    assert page["#lap"].text.startswith("Lap 1 is complete")
    page.press(Keys.RIGHT)
    assert page["#counts"].text == "475 cards laid, 66 tricks, lap 2"


def test_real_cards_go_on_moving_lap_after_lap(replay):
    game = moments(CLASSIC.rules, opening(read_deal("J23/4J5")))
    for shown, (state, cards, _) in zip(replay("J23/4J5").tables(list(range(80))), game, strict=False):
        assert (shown["hands"], shown["cards"]) == ("/".join(map(symbols_of, state.hands)), cards)


def test_one_can_go_to_a_trick_and_the_address_keeps_the_place(replay):
    page = replay("Casella 2024", address="#trick=4")
    assert page["#counts"].text == "34 cards laid, 4 tricks"
    page["#trick"].send_keys("128", Keys.ENTER)
    page.until(lambda: page.browser.current_url.endswith("#trick=128"))
    page.press(Keys.RIGHT)
    page.until(lambda: "#step=" in page.browser.current_url)
    address = "#" + page.browser.current_url.split("#")[1]
    assert replay("Casella 2024", address=address)["#counts"].text == "915 cards laid, 128 tricks, lap 3"


@pytest.mark.parametrize(
    ("pointer", "across", "down"), [("mouse", 80, 0), ("touch", 80, 0), ("touch", 0, 60)]
)
def test_dragging_across_the_chart_scrubs_and_scrolling_from_it_does_not(replay, pointer, across, down):
    page = replay("Casella 2024", size=PHONE)
    page.script("arguments[0].scrollIntoView({block: 'end'})", page["#chart"])
    drag = ActionBuilder(page.browser, mouse=PointerInput(pointer, pointer), duration=20)
    drag.pointer_action.move_to(page["#chart"]).pointer_down()
    for _ in range(4):
        drag.pointer_action.move_by(across // 4, down // 4)
    drag.pointer_action.pointer_up()
    drag.perform()
    assert page.step / len(page.trace) == pytest.approx(0.75 if across else 0, abs=0.03)


@pytest.mark.parametrize(
    "arguments", [RATSCREW, [SIX_HANDS], ["-" * 400 + "/J"]], ids=["slaps", "six", "large"]
)
def test_it_fits_a_phone_and_the_table_stays_in_view(replay, arguments):
    page = replay(*arguments, size=PHONE)
    page["#play"].click()
    edges = """return [0, 1, 5, 20, 50, 100, 200, 1e6].map(step => {
        window.goTo(step);
        return [...document.querySelectorAll("nav, .place")].map(each => each.getBoundingClientRect().bottom);
    })"""
    first, *later = page.script(edges)
    assert all(each == first for each in later)
    assert first == sorted(first)
    assert first[-1] <= PHONE["height"]
    page.press(Keys.END)
    fits = "return arguments[0].scrollWidth <= arguments[0].clientWidth"
    assert page.script(fits, page["html"])
    assert page.script(fits, page["#words"])
    assert (
        min(button.size["width"] for button in page.browser.find_elements("css selector", "main button"))
        >= 44
    )
