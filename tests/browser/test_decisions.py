"""The Decisions screen."""

from playwright.sync_api import expect


def test_a_survey_is_chosen_valued_questioned_and_made(user):
    expect(user.page.get_by_role("tab", name="Decisions")).to_have_count(0)
    user.choose("Open a sample", "A weed in a wetland")
    user.go("Decisions")
    expect(user.lead).to_contain_text("At Survey, choose “fly a drone”")
    expect(user.page.locator("ul.words")).to_contain_text("At Control, choose")

    user.press("Worth knowing", "radio")
    user.press("Costs")
    user.type_in(1, 0, "1000")
    expect(user.lead).to_contain_text("seeing Survey result is worth 16.3. It pays")
    what_else = user.page.locator(".words.lead").last
    expect(what_else).to_contain_text("is Weed now")
    expect(what_else).to_contain_text("No node that has a cost is worth it")

    user.press("How firm is it?", "radio")
    user.press("Utilities", "radio")
    expect(user.lead).to_contain_text("Survey cost with Survey = ")
    user.press("Edit this number")
    user.press("Show all 3 rows")
    user.type_in(2, 0, "-600")
    expect(user.lead).to_contain_text("At Survey, choose “walk the banks”")
    user.page.get_by_role("combobox", name="Table of").click()
    expect(user.page.get_by_role("option", name="Survey result")).to_be_visible()
    expect(user.page.get_by_role("option", name="Survey", exact=True)).to_have_count(0)
    user.page.keyboard.press("Escape")

    user.go("Decisions", "What to do")
    user.double_click(user.control("Enter this choice as made"))
    expect(user.findings).to_have_count(1)
    expect(user.lead).to_contain_text("At Control, choose")
    expect(user.lead).to_contain_text("Survey result is")


def test_a_price_typed_without_enter_takes_neither_the_next_click_nor_the_users_place(user):
    user.choose("Open a sample", "A weed in a wetland")
    user.go("Decisions", "Worth knowing")
    user.press("Try another price")
    user.cell(2, 0).fill("-20")
    user.go("Decisions")  # the edit adds the tab Changes meanwhile
    expect(user.lead).to_contain_text("It would not pay to choose “fly a drone”")

    user.go("Tables")
    user.cell(2, 0).click()
    user.cell(2, 0).fill("-12")
    with user.page.expect_event("dialog") as asked:
        user.page.evaluate("setTimeout(() => location.reload())")
    asked.value.dismiss()
    user.settle()
    user.refresh()
    expect(user.page.get_by_role("combobox", name="Table of")).to_have_value("Survey cost")
    expect(user.cell(2, 0)).to_have_value("-12")
