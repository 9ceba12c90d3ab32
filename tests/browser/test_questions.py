"""The Sensitivity, Arcs, Scenarios and Trust screens."""

from playwright.sync_api import expect


def test_typed_state_values_bring_the_real_measures(asia):
    asia.go("Sensitivity")
    asia.switch("State values")
    asia.paste(0, 0, "20\n0\n")
    expect(asia.lead).to_contain_text("of the variance")
    own_row = asia.page.locator(".results tbody tr").first
    expect(own_row).to_contain_text(f"{400 * 0.055 * 0.945:.4g}")


def test_a_bad_cost_stays_marked_and_the_good_ones_count(asia):
    asia.go("Sensitivity")
    asia.switch("Limits and costs")
    asia.press("Leaves only")
    asia.switch("Costs")
    asia.paste(0, 0, "£400\nfree\n")
    expect(asia.lead).to_contain_text("For its cost, dysp tells most")
    expect(asia.cell(1, 0)).to_have_attribute("aria-invalid", "true")
    expect(asia.page.get_by_role("alert")).to_contain_text("Not applied to dysp")


def test_a_model_check_leads_to_its_place(user):
    user.go("Tables")
    user.choose("Table of", "Flow release")
    user.paste(0, 0, "1\t0")
    user.choose("Table of", "Fry hatched")
    user.page.get_by_role("button", name="warning").click()
    expect(user.page.get_by_text("No case can ever reach")).to_be_visible()
    user.page.get_by_role("button", name="Open its table").first.click()
    expect(user.page.get_by_role("combobox", name="Table of")).to_have_value("Flow release")


def test_munin_ranks(user):
    user.choose("Open a sample", "munin")
    user.go("Sensitivity")
    expect(user.lead).to_contain_text("would tell you most")
    expect(user.page.get_by_text("All 1,041 rows")).to_be_visible()


def save_scenario(user, name):
    user.page.get_by_label("Name for the findings entered now").fill(name)
    user.double_click(user.control("Save scenario"))


def test_costs_count_until_they_are_switched_off(asia):
    asia.go("Sensitivity")
    asia.switch("Limits and costs")
    asia.switch("Costs")
    asia.paste(0, 0, "1\n1\n0,01\n")
    expect(asia.lead).to_contain_text("For its cost, smoke")
    asia.switch("Use the costs")
    expect(asia.lead).not_to_contain_text("cost")
    asia.press("Undo")
    expect(asia.lead).to_contain_text("For its cost, smoke")


def test_choices_survive_a_refresh_and_reach_the_table_and_other_screens(asia, tmp_path):
    asia.go("Sensitivity")
    asia.choose("Measure", "Maximum belief (probability)")
    asia.choose("State of interest", "yes")
    asia.refresh()
    table = asia.download("Table as CSV", tmp_path).read_text(encoding="utf-8-sig")
    assert "Maximum belief, lung = yes" in table.splitlines()[0]
    asia.go("Trust", "Rank stability")
    asia.page.get_by_label("Cases behind each table row").last.fill("5")
    asia.page.keyboard.press("Enter")
    expect(asia.lead).to_contain_text("rests on 5 cases, either would stay first by maximum belief")
    asia.go("Network")
    asia.click_state("smoke", "yes")
    expect(asia.lead).to_contain_text("lung = yes: 10.0%, up from 5.5%")


def test_scenarios_are_saved_renamed_updated_and_stay_chosen(asia):
    asia.go("Scenarios", "Best and worst case")
    asia.choose("State of interest", "yes")
    asia.double_click(asia.control("Save both as scenarios"))
    save_scenario(asia, "Today")
    expect(asia.notice).to_have_count(0)
    expect(asia.lead).to_contain_text("highest at 10.0% (Highest lung = yes) and lowest at 1.0%")

    asia.page.get_by_role("button", name="Remove Highest lung = yes").click()
    asia.settle()
    asia.press("Rename")
    asia.page.get_by_label("New name").fill("Abnormal")
    asia.page.keyboard.press("Enter")
    asia.settle()
    asia.choose("Add a finding at", "xray")
    asia.press("Enter finding")
    asia.press("Update")
    asia.refresh()
    expect(asia.lead).to_contain_text("1.0% (Lowest lung = yes) and 48.9% (Abnormal)")
    asia.double_click(asia.page.get_by_role("button", name="Delete").first)
    expect(asia.page.get_by_role("button", name="Delete")).to_have_count(2)


def test_arcs_called_out_are_listed_and_a_removal_shows_its_divergence(user):
    user.choose("Open a sample", "alarm")
    user.go("Arcs")
    user.choose("Arcs listed", "Called out (13)")
    expect(user.page.locator(".results tbody tr")).to_have_count(13)
    user.press("Remove an arc", "radio")
    user.choose("Try another arc", "VENTLUNG → EXPCO2")
    user.double_click(user.control("Remove"))
    expect(user.page.get_by_text("moved the whole model by 0.4703 bits")).to_be_visible()
    user.press("Put it back")
    expect(user.page.get_by_text("moved the whole model")).to_have_count(0)


def test_an_expectation_warns_in_the_header_once_an_edit_breaks_it(user):
    user.go("Trust")
    user.switch("State an expectation of your own")
    user.press("A bound on a belief", "radio")
    user.choose("Belief in", "Flow release")
    user.page.get_by_label("At most").fill("60%")  # and no Enter
    user.press("Keep this expectation")
    expect(user.page.get_by_text("The model meets 1 expectation")).to_be_visible()
    user.go("Tables")
    user.choose("Table of", "Flow release")
    user.paste(0, 0, "0.7\t0.3")
    user.press("1 warning")
    expect(user.page.get_by_text("is at most 60%. It is 70%.").first).to_be_visible()


def test_one_node_is_left_out_of_the_ranking(asia):
    asia.go("Sensitivity", "Ranking")
    expect(asia.lead).to_contain_text("either")
    asia.press("Limits and costs")
    asia.choose("Nodes to leave out", "either")
    expect(asia.lead).to_contain_text("xray")
    expect(asia.page.locator(".results tbody tr")).to_have_count(7)  # with the query's own
