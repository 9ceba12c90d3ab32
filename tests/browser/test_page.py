"""The interactive page as its reader and its sender use it."""

import re
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from dashboard.exports.page import contents_of, to_html
from dashboard.presentation.drawing.view import scene_of
from dashboard.presentation.results.analysis import Analysis
from engine import Network
from engine.audit import Outcome, Scenario
from tests.awkward import SCRIPT, awkward_audit
from tests.browser.test_page_numbers import audit_on
from tests.dashboard.presentation.drawing.networks import buttons_of, walk
from tests.engine.support import node
from tests.samples import audit_of

EVERY_KIND = Scenario(
    {
        "Temperature": 17.5,
        "Rain": {"dry": 1, "average": 0.3},
        "Fry": {"few": 1, "some": 1},
        "Catch": "good",
    },
    {"Silt": "clean"},
)


@pytest.fixture
def read(browser, tmp_path):
    """Opens an audit's page from a file, with the network off."""
    contexts, faults, path = [], [], tmp_path / "page.html"

    def open_page(audit, **options):
        path.write_bytes(to_html(contents_of(Analysis(audit))))
        contexts.append(browser.new_context(offline=True, **options))
        tab = contexts[-1].new_page()
        tab.on("pageerror", lambda error: faults.append(error.stack))
        tab.on("request", lambda each: each.url == path.as_uri() or faults.append(each.url))
        tab.goto(path.as_uri())
        return tab

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def state(tab, name):
    return tab.get_by_role("button", name=re.compile(f"^{re.escape(name)}, "))


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def many_states():
    rng = np.random.default_rng(0)
    nodes = [node("A", [0.5, 0.5]), node("B", rng.dirichlet([0.3] * 200, 2), "A")]
    return audit_on(Network(nodes), "A").with_finding("A", "s1")


@pytest.mark.parametrize(
    "make",
    [
        lambda: audit_of("river_trout").in_scenario(EVERY_KIND),
        lambda: audit_of("wetland_weed"),
        lambda: audit_of("wetland_weed").with_settings(follows_policy=True),
        awkward_audit,
        many_states,
    ],
)
def test_the_drawing_has_the_dashboards_words_bars_and_buttons(read, make, monkeypatch):
    # The page gives the total in words, and no share of it in each utility's box.
    monkeypatch.setattr("dashboard.presentation.drawing.view.expected_utilities", lambda _: {})
    audit = make()
    scene, tab = scene_of(Analysis(audit), audit.network.nodes), read(audit)
    buttons = tab.locator("#drawing [data-action=state]").evaluate_all(
        "all => all.map((each) => [each.ariaLabel, each.ariaPressed])"
    )
    assert sorted(buttons) == sorted([b["name"], b["pressed"]] for b in buttons_of(scene, "state"))
    shapes = list(walk([scene.shapes.boxes]))
    boxes = tab.locator("#drawing .stage > svg:first-child > g").nth(2)
    words = [each.content for each in shapes if each.tag == "text"]
    assert sorted(boxes.locator("text").all_text_contents()) == sorted(words)

    def lengths(paths):
        return sorted(float(length) for d in paths for length in re.findall(r"h([\d.]+)", d))

    drawn = boxes.locator(".bars").evaluate_all("all => all.map((bars) => bars.getAttribute('d'))")
    bars = [each.attributes["d"] for each in shapes if each.attributes.get("class") == "bars"]
    assert lengths(drawn) == pytest.approx(lengths(bars), abs=0.11)
    assert bars


def test_no_option_is_marked_best_while_the_choice_depends_on_what_will_be_known(read):
    tab = read(audit_of("wetland_weed").with_finding("Survey", "drone"))
    expect(tab.locator("#results")).to_contain_text("The best choice depends on what will be known")
    expect(tab.locator(".option.best, #drawing .utilities [font-weight]")).to_have_count(0)
    expect(read(audit_of("wetland_weed")).locator(".option.best")).to_have_count(1)


def test_a_reader_enters_findings_meets_a_clash_and_resets(read):
    tab = read(audit_of("asia"))
    results = tab.locator("#results")
    expect(results).to_contain_text("The chance that lung is “yes” is 5.5%.")
    expect(results).to_contain_text("either would now tell most about lung.")
    state(tab, "xray: yes").dblclick()
    expect(results).to_contain_text("lung is “yes” is 48.9%, up from 5.5% with nothing entered.")
    state(tab, "either: no").click()
    expect(results).to_contain_text("No single further finding here would tell more about lung.")
    state(tab, "tub: yes").click()
    expect(tab.get_by_role("alert")).to_contain_text("“either: no” and “tub: yes” cannot hold")
    expect(tab.locator("#entered button")).to_have_text(["xray: yes", "either: no"])
    press(tab, "Withdraw either: no")
    expect(tab.get_by_role("alert")).to_be_hidden()
    expect(state(tab, "lung: yes")).to_have_accessible_name("lung: yes, 48.9%")
    press(tab, "Reset")
    expect(state(tab, "lung: yes")).to_have_accessible_name("lung: yes, 5.5%")


def test_the_form_works_by_keyboard_on_a_dark_phone(read):
    audit = replace(audit_of("river_trout"), scenarios={"Mixed": EVERY_KIND})
    audit = audit.with_sharing(page_inputs=("Rain", "Banks"))
    audit = audit.with_settings(watched=(Outcome("Spawning", "poor"),))
    tab = read(audit, viewport={"width": 360, "height": 640}, color_scheme="dark")
    for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):  # Mixed, Reset, the switch, the first state
        tab.keyboard.press(key)
    first = state(tab, "Summer rain (mm): 0 to 100")
    expect(first).to_have_attribute("aria-pressed", "true")
    expect(first).to_be_focused()
    expect(tab.get_by_role("status")).to_be_in_viewport()
    expect(tab.get_by_role("status")).to_contain_text("down from 14.48 with nothing entered")
    expect(tab.locator("#results")).to_contain_text("The chance that Spawning success is “Poor”")
    expect(tab.locator("#results .link")).to_have_text(["Bank vegetation"])
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360

    press(tab, "Mixed")
    expect(tab.locator("#entered")).to_contain_text("Silt in gravel (%) set to 0 to 10")
    expect(tab.get_by_role("button", name="Mixed")).to_have_attribute("aria-pressed", "true")
    press(tab, "Show the network")
    expect(tab.locator("#drawing .graph")).to_have_class(re.compile("dark"))
    state(tab, "Trout (per 100 m²): 0 to 5").click()
    expect(tab.get_by_role("status")).to_have_text("Trout (per 100 m²) is entered as 0 to 5.")
    expect(tab.get_by_role("button", name="Mixed")).to_have_attribute("aria-pressed", "false")


def test_the_options_follow_the_readers_findings(read):
    tab = read(audit_of("wetland_weed"))
    results = tab.locator("#results")
    expect(results).to_contain_text("“fly a drone” has the highest expected utility.")
    state(tab, "Survey result: nothing found").click()
    expect(results).to_contain_text("“Survey result” depends on what is decided at “Survey”")
    state(tab, "Survey: fly a drone").click()
    expect(results).to_contain_text("What to do: Control")
    expect(results.locator(".best")).to_contain_text("do nothing")


def test_names_and_the_senders_words_stay_text(read):
    audit = awkward_audit()
    words = {"page_title": SCRIPT, "introduction": f"<!--<script>\n{SCRIPT}"}
    tab = read(audit.with_sharing(page_inputs=tuple(audit.network.nodes), **words))
    expect(tab.locator("h1")).to_have_text(SCRIPT)
    expect(tab.locator("legend")).to_have_text(list(audit.network.labels.values()))
    state(tab, "__proto__: NA").click()
    press(tab, "Show the network")
    expect(tab.locator("#entered")).to_contain_text("__proto__: NA")
    assert tab.locator("img").count() == 0


def test_the_sender_chooses_tries_and_downloads_it(asia, tmp_path):
    asia.click_state("xray", "yes")
    asia.press("Share")
    asia.press("Interactive page", "tab")
    expect(asia.page.get_by_role("dialog")).to_contain_text("The file contains the model's tables")
    asia.choose("Inputs, for a simple form", "smoke")
    asia.page.get_by_label("Introduction").fill("Try your own patient.")  # and no Enter
    page = asia.download("Interactive page", tmp_path).read_text(encoding="utf-8")
    assert "<p>Try your own patient.</p>" in page
    asia.switch("Try it first")
    preview = asia.page.frame_locator("iframe")
    state(preview, "smoke: yes").click()
    expect(preview.locator("#results")).to_contain_text("is 64.6%, up from 5.5%")


def test_an_upright_tablet_gives_the_network_its_whole_width(read):
    tab = read(audit_of("river_trout"), viewport={"width": 820, "height": 1180})
    assert tab.locator("#drawing").bounding_box()["width"] > 750
    expect(tab.get_by_role("status")).to_be_in_viewport()


def test_the_codes_of_named_states_give_no_headline(read):
    tab = read(audit_on(Network([node("Grade", [0.7, 0.3], values=(2, 4))]), "Grade"))
    expect(tab.get_by_role("status")).to_have_text("The chance that Grade is “s1” is 30.0%.")
