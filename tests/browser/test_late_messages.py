"""A click made before the page has caught up sends the values of controls that have since gone."""

from playwright.sync_api import expect

from tests.browser.driver import RERUN_SCRIPT

KEEP_REQUESTS = f"""() => {{
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (message) {{
        const copy = message.slice();
        if (message[0] === {RERUN_SCRIPT}) window.sendAgain = () => send.call(this, copy);
        return send.call(this, message);
    }};
}}"""


def repeat_last_request(user):
    user.page.evaluate("sendAgain()")
    user.settle()


def test_a_control_that_undo_replaced_does_not_enter_its_old_value_again(asia):
    asia.go("Sensitivity")
    measure = asia.page.get_by_role("combobox", name="Measure")
    first = measure.input_value()
    measure.click()
    asia.page.get_by_role("option").nth(1).click()
    asia.settle()
    asia.page.evaluate(KEEP_REQUESTS)
    asia.press("Undo")
    repeat_last_request(asia)
    assert asia.control("Redo").is_enabled()
    expect(measure).to_have_value(first)


def test_an_uploader_that_has_handed_over_its_file_does_not_do_so_again(asia):
    asia.page.evaluate(KEEP_REQUESTS)
    asia.upload("sample_networks/xor.dne")
    repeat_last_request(asia)
    expect(asia.state("Z", "")).to_have_count(2)
    expect(asia.notice).to_have_count(0)
