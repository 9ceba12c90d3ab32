import re

from playwright.sync_api import expect


def lung_reads(user, percent):
    expect(user.state("lung", "yes")).to_have_accessible_name(re.compile(rf"\b{percent}"))


def test_a_click_survives_a_refresh_and_so_does_undo(asia):
    asia.click_state("xray", "yes")
    lung_reads(asia, "48.9")
    asia.refresh()
    lung_reads(asia, "48.9")
    asia.page.keyboard.press("ControlOrMeta+Z")
    lung_reads(asia, "5.5")
    expect(asia.control("Undo")).to_be_disabled()
    asia.page.keyboard.press("ControlOrMeta+Shift+Z")
    lung_reads(asia, "48.9")
    asia.state("xray", "yes").press("Enter")
    lung_reads(asia, "5.5")


def test_the_screen_survives_a_refresh_and_back_returns_to_the_last(asia):
    asia.go("Sensitivity")
    asia.go("Arcs")
    asia.refresh()
    expect(asia.lead).to_contain_text("strongest arc")
    asia.press("Remove an arc", "radio")
    asia.refresh()
    expect(asia.control("Remove an arc", "radio")).to_be_checked()
    asia.page.go_back()
    expect(asia.lead).to_contain_text("would tell you most about lung")


def test_a_stopped_server_is_named_takes_no_typing_and_comes_back_with_the_audit(own_server, visit):
    server = own_server()
    user = visit(server.url)
    user.choose("Open a sample", "asia")
    user.click_state("xray", "yes")
    user.go("Tables")
    user.cell(0, 0).click()
    server.kill()
    user.page.wait_for_function(
        "getComputedStyle(document.querySelector('.stApp'), '::after').content.includes('stopped')"
    )
    user.page.keyboard.type("0.7")
    expect(user.cell(0, 0)).to_have_value("0.1")
    expect(user.page.get_by_role("dialog")).to_have_count(0)
    server.start()
    expect(user.page.locator('[data-test-connection-state="CONNECTED"]')).to_be_attached()
    user.settle()
    user.go("Network")  # the old tab carries on, without a refresh
    user.click_state("smoke", "yes")
    lung_reads(user, "64.6")


def test_a_bookmark_the_start_page_and_back_all_lead_to_the_latest_work(asia, server):
    bookmark = asia.page.url
    asia.refresh()
    asia.click_state("xray", "yes")
    asia.page.goto(bookmark)
    lung_reads(asia, "48.9")
    asia.page.goto(server.url)
    expect(asia.page.locator(".st-key-carry_on")).to_contain_text("1 finding (xray: yes)")
    asia.press("Carry on")
    lung_reads(asia, "48.9")
    asia.choose("Open a sample", "Two nodes")
    asia.page.go_back()
    lung_reads(asia, "48.9")


def test_two_tabs_keep_their_own_work(asia, visit):
    asia.click_state("xray", "yes")
    other = visit(asia.page.url)
    other.click_state("xray", "no")
    asia.click_state("smoke", "yes")
    for tab, percent in ((asia, "64.6"), (other, "0.1")):
        tab.refresh()
        lung_reads(tab, percent)


def test_stored_audits_are_listed_for_their_browser_alone_and_can_be_deleted(asia, visit, server):
    address = asia.page.url
    stranger = visit(server.url)
    stranger.press("Stored audits")
    expect(stranger.page.get_by_role("dialog")).to_contain_text("No audit is stored")
    asia.press("Stored audits")
    expect(asia.page.get_by_role("dialog")).to_contain_text("asia.bif.gz · no findings · no edits")
    asia.page.get_by_role("button", name="Rename").click()
    asia.page.get_by_role("textbox", name="Name").fill("Ward *7*")
    asia.press("Save the name")
    expect(asia.page.get_by_role("dialog")).to_contain_text("Ward *7*")
    asia.page.get_by_role("button", name="Delete everything").click()
    asia.press("Delete all my audits and links for good")
    expect(visit(address).page.locator(".st-key-notice")).to_contain_text("No audit is stored")


def test_work_goes_on_when_nothing_can_be_stored(own_server, visit, server, tmp_path):
    (tmp_path / "file").touch()
    user = visit(own_server(folder=tmp_path / "file" / "data").url)
    user.choose("Open a sample", "asia")
    user.click_state("xray", "yes")
    lung_reads(user, "48.9")
    expect(user.page.locator(".st-key-unsaved")).to_contain_text("not being saved")
    elsewhere = visit(server.url)
    elsewhere.upload(user.download("Download the audit", tmp_path))
    lung_reads(elsewhere, "48.9")


def test_opening_a_file_again_offers_the_work_done_on_it(asia):
    offer = asia.page.locator(".st-key-carry_on")
    asia.click_state("xray", "yes")
    asia.choose("Open a sample", "cancer")
    expect(offer).to_have_count(0)
    asia.choose("Open a sample", "asia")
    expect(offer).to_contain_text("xray: yes")
    asia.press("Carry on")
    lung_reads(asia, "48.9")


def test_a_state_of_interest_returns_with_its_node(asia):
    asia.go("Sensitivity", "Ranges")
    asia.choose("State of interest", "yes")
    state = asia.page.get_by_role("combobox", name="State of interest")
    asia.choose("Query node", "tub")
    expect(state).to_have_value("The most likely one")
    asia.choose("Query node", "lung")
    expect(state).to_have_value("yes")
