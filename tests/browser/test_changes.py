from playwright.sync_api import expect

import engine
from engine.audit import RemoveArc, RenameNode, entry_edit, write_audit
from tests.samples import audit_of


def test_another_version_is_compared_and_one_difference_taken_over_and_reverted(asia, tmp_path):
    audit = audit_of("asia")
    riskier = entry_edit(audit.network.nodes["lung"], 0, "yes", 0.3)
    other = audit.with_edits(RemoveArc("bronc", "dysp"), riskier, RenameNode("xray", "film"))
    engine.save(other.network, tmp_path / "next.xdsl")
    assert "Changes" not in asia.page.get_by_role("tab").all_inner_texts()
    asia.press("More")
    asia.press("Compare with a file")
    asia.upload(tmp_path / "next.xdsl", asia.page.get_by_role("dialog"))
    expect(asia.lead).to_have_text(
        "The differences move the belief in lung = yes from 5.5% to 15.5%."
    )
    screen = asia.page.locator(".st-key-Changes")
    expect(screen).to_contain_text("There are 4 differences")
    asia.double_click(asia.control("Yes, the same"))
    expect(screen).to_contain_text("xray is now called film")
    asia.double_click(asia.page.get_by_role("button", name="Take over").first)
    expect(asia.lead).to_have_text(
        "The differences leave the beliefs in lung as they were, with no findings. Once dysp is "
        "known, they move a belief in lung by up to 0.813 percentage points."
    )
    asia.refresh()
    expect(screen).to_contain_text("There are 2 differences")
    asia.press("On the drawing", "radio")
    expect(screen.locator(".graph")).to_contain_text("removed")
    asia.press("Stop comparing")
    asia.press("What differs", "radio")
    expect(asia.lead).to_have_text("The edits move the belief in lung = yes from 5.5% to 15.5%.")
    asia.press("Revert")
    assert "Changes" not in asia.page.get_by_role("tab").all_inner_texts()


def test_the_drawing_of_a_large_network_opens_on_what_differs(own_server, visit, tmp_path):
    edited = audit_of("hepar2").with_edits(RemoveArc("RHepatitis", "spleen"))
    (tmp_path / "audit.json").write_bytes(write_audit(edited))
    user = visit(own_server(tmp_path / "audit.json").url)
    user.go("Changes", "On the drawing")
    for name in ("RHepatitis", "spleen"):
        expect(user.page.locator(f'.node[data-node="{name}"]')).to_be_in_viewport(ratio=0.9)
