"""Operate each kind of live figure in Chromium, and compare it with lk.fit."""

from io import BytesIO
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import lecturekit as lk
from tests.site.reader import Reader, summary

pytestmark = pytest.mark.slow

WORDS = {"question": "Why?", "alt": "A figure."}
X, Y = np.arange(1.0, 9), np.array([2.1, 2.4, 4.4, 4.1, 6.3, 5.6, 7.9, 7.6])
PLANE, C = [[2, 0], [1, 2], [0, 1]], [3, 2, 3]
AWKWARD = "</script><i>$5 & $6 \"x\" 'y' <!-- and a label that runs on for a long while"
HANDS = ["mouse", "touch", "keyboard"]


def polynomial(degree):
    return lk.fit(X, Y, basis=lk.Polynomial(degree))


def make(piece, text="label", words=WORDS):
    if piece == "projection":
        return lk.live.projection(PLANE, C, **words)
    if piece != "slider":
        return lk.live.line(X, Y * 1000, piece, xlabel=text, ylabel=text, **words)
    figure, (left, right) = plt.subplots(1, 2)
    lk.plot.points(X, Y, left, label=text).set(xlabel=text, ylabel=text, title=text)
    left.legend()
    right.bar([f"category {k}" for k in range(8)], Y)

    def draw(degree):
        left.plot(X, polynomial(degree).fitted, color="#123456")
        return {"RMS": polynomial(degree).rms}

    return lk.live.slider(figure, draw, range(1, 6), label=text, **words)


@pytest.fixture
def show(browser, tmp_path):
    context = browser.new_context(has_touch=True, offline=True)
    faults = []

    def open_page(figure, width=390):
        (tmp_path / "still.png").write_bytes(figure.png)
        (tmp_path / "page.html").write_text(
            '<!doctype html><html lang="en"><meta charset="utf-8"><title>Page</title>'
            '<main class="cell_output" style="min-height: 300vh">'
            f'<img src="still.png" alt="Still"><div>{figure.html}</div></main>',
            encoding="utf-8",
        )
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 1000})
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("requestfailed", lambda request: faults.append(request.url))
        page.goto((tmp_path / "page.html").as_uri())
        page.frames[1].wait_for_selector("[data-readout]")
        return Reader(page)

    yield open_page
    context.close()
    assert faults == []


@pytest.mark.parametrize("hand", HANDS)
def test_moving_the_line_changes_its_score(show, hand):
    reader = show(lk.live.line(X, Y, **WORDS))
    before, best = reader.number("E₂"), summary(lk.fit(X, Y))
    grip = reader.frame.get_by_role("slider", name="Right end")
    reader.move(hand, grip, 0, -40, ["Shift+ArrowUp"] * 3)
    line = lk.fit(*reader.handles())
    error = np.sum((Y - line.predict(X)) ** 2)
    assert error < 0.9 * before
    reader.shows(summary(line) | {"E₂": error, "lowest possible": best["E₂"]})

    read = "all => all.map(each => [each.getBBox().width, each.getBBox().height])"
    widths, heights = np.array(reader.frame.locator("rect").evaluate_all(read)).T
    np.testing.assert_allclose(widths, heights)
    shares = (Y - line.predict(X)) ** 2 / error
    np.testing.assert_allclose(widths**2 / np.sum(widths**2), shares, atol=1e-5)

    reader.press("Show the best line")
    reader.shows(best | {"your lowest": error})
    reader.press("Reset")
    reader.shows({"E₂": before, "your lowest": before})


@pytest.mark.parametrize("hand", HANDS)
def test_the_fit_follows_a_dragged_point(show, hand):
    reader = show(lk.live.line(X, Y, "points", **WORDS))
    point = reader.frame.get_by_role("slider", name="Point 8")
    reader.move(hand, point, 40, 90, ["Shift+ArrowRight", "Shift+ArrowDown"])
    x, y = reader.handles()
    assert x[7] > X[7] and y[7] < Y[7]
    np.testing.assert_array_equal([x[:7], y[:7]], [X[:7], Y[:7]])
    leverage = 1 / 8 + (x[7] - x.mean()) ** 2 / (8 * x.var())
    reader.shows(summary(lk.fit(x, y)) | {"leverage": leverage})
    assert reader.page.evaluate("scrollY") == 0


def test_tab_and_enter_reach_every_point(show):
    reader = show(lk.live.line(X, Y, "points", **WORDS))
    for key in ["Tab", "Enter", "Enter", "Shift+Enter", "ArrowUp"]:
        reader.page.keyboard.press(key)
    assert np.flatnonzero(reader.handles()[1] != Y).tolist() == [1]


@pytest.mark.parametrize(("x", "y"), [(X + 1.7e9, Y), (X * 1e-9, Y * 1e12)])
def test_offsets_and_units_do_not_spoil_the_fit(show, x, y):
    show(lk.live.line(x, y, "points", **WORDS)).shows(summary(lk.fit(x, y)))


def test_level_data_has_slope_and_error_zero(show):
    reader = show(lk.live.line(X[:3], [0.1] * 3, "points", **WORDS))
    assert [*map(reader.text, ["slope", "intercept", "E₂"])] == ["0", "0.1", "0"]


@pytest.mark.parametrize("hand", HANDS)
def test_turning_the_projection_shows_the_right_angle(show, hand):
    reader = show(make("projection"))
    assert reader.text("angle on screen") != "90°"
    target = reader.frame.locator("input" if hand == "keyboard" else ".plot").first
    reader.move(hand, target, -80, 0, ["ArrowLeft"] * 40)
    expect(reader.frame.locator('[data-readout="angle on screen"]')).to_have_text("90°")
    fit = lk.fit(PLANE, C, intercept=False)
    lengths = np.linalg.norm([fit.fitted, fit.residuals], axis=1)
    reader.shows({"length of Aŵ": lengths[0], "length of e": lengths[1]})
    reader.press("Reset")
    assert reader.text("angle on screen") != reader.text("angle in space") == "90°"
    reader.press("Show the right angle")
    assert reader.text("angle on screen") == "90°"


@pytest.mark.parametrize("hand", HANDS)
def test_the_slider_shows_each_frames_fit(show, hand):
    reader = show(make("slider", "degree"))
    slider = reader.frame.get_by_role("slider", name="degree")
    reader.move(hand, slider, 120, 0, ["ArrowRight"] * 2, grab=0.03)
    degree = int(reader.number("degree"))
    assert degree > 1
    reader.shows({"RMS": polynomial(degree).rms})
    path = reader.frame.locator('path[stroke="#123456ff"]').get_attribute("d")
    depths = [float(point.split(",")[1]) for point in path.split("L")]
    assert np.corrcoef(depths, polynomial(degree).fitted)[0, 1] < -0.99999


def test_play_runs_to_the_last_frame_and_stops(show):
    reader = show(make("slider", "degree"))
    reader.frame.get_by_role("slider").fill("2")
    reader.press("Play")
    expect(reader.frame.locator('[data-readout="degree"]')).to_have_text("5")
    expect(reader.frame.get_by_role("button")).to_have_text("Play")


def test_an_image_is_the_right_way_up(show):
    figure, ax = plt.subplots()
    ax.imshow([[0, 80], [160, 255]], "gray")
    ax.set_axis_off()
    reader = show(lk.live.slider(figure, lambda _: None, "ab", label="k", **WORDS))
    shot = plt.imread(BytesIO(reader.frame.locator("image").screenshot()))
    corners = shot[[20, 20, -20, -20], [20, -20, 20, -20], 0] * 255
    np.testing.assert_allclose(corners, [0, 80, 160, 255], atol=1.5)


@pytest.mark.parametrize("piece", ["line", "points", "projection", "slider"])
def test_a_swipe_over_the_picture_scrolls_the_page(show, piece):
    reader = show(make(piece))
    reader.move("touch", reader.frame.locator(".area").first, 0, -90, grab=0.04)
    reader.page.wait_for_function("scrollY > 0", timeout=5000)


@pytest.mark.parametrize("hand", ["mouse", "touch"])
def test_the_line_itself_can_be_dragged(show, hand):
    reader = show(make("line"))
    slope, intercept = reader.number("slope"), reader.number("intercept")
    rings = [ring.bounding_box() for ring in reader.frame.locator(".handle").all()]
    between = {side: (rings[0][side] + rings[1][side]) / 2 for side in rings[0]}
    reader.move(hand, SimpleNamespace(bounding_box=lambda: between), 0, -30)
    assert reader.number("slope") == slope
    assert reader.number("intercept") > intercept


def test_an_upward_drag_tilts_the_projection(show):
    reader = show(make("projection"))
    reader.move("touch", reader.frame.locator(".area"), 0, -60)
    assert int(reader.frame.get_by_label("Tilt").input_value()) < 0
    assert reader.page.evaluate("scrollY") == 0


FITS = """() => {
  const [width, card] = [innerWidth, document.body.getBoundingClientRect()];
  const inside = (each) => {
    const box = each.getBoundingClientRect();
    const outer = each.closest(".axes > svg")?.getBoundingClientRect() ?? card;
    return box.left >= outer.left - 1 && box.right <= outer.right + 1
      && box.top >= outer.top - 1 && box.bottom <= outer.bottom + 1;
  };
  const parts = document.querySelectorAll("text, p, b, span, button, input, svg[role]");
  return Math.abs(card.height - innerHeight) <= 1
    && document.documentElement.scrollWidth <= width
    && [...parts].every(inside);
}"""


@pytest.mark.parametrize("piece", ["line", "points", "projection", "slider"])
def test_a_figure_fits_any_width_and_keeps_labels_as_text(show, piece):
    reader = show(make(piece, AWKWARD, {"question": AWKWARD, "alt": AWKWARD}))
    for width in (1200, 320, 600):
        reader.page.set_viewport_size({"width": width, "height": 1000})
        reader.frame.wait_for_function(FITS, timeout=5000)
        if piece == "slider":
            one, two = (p.bounding_box() for p in reader.frame.locator(".panel").all())
            assert (two["y"] > one["y"]) == (width == 320)
    assert reader.page.locator("figcaption").inner_text() == AWKWARD
    assert reader.frame.locator("i").count() == 0
    if piece != "projection":
        assert reader.frame.locator(".xlabel").first.inner_text() == AWKWARD
    findings = Axe().run(reader.frame).response["violations"]
    assert [f["id"] for f in findings if f["impact"] in ("serious", "critical")] == []


def test_print_swaps_the_figure_for_its_still(show):
    page = show(make("line")).page
    for media, hidden in [("screen", "img"), ("print", "iframe")]:
        page.emulate_media(media=media)
        tags = ["img", "iframe", "figcaption"]
        assert [tag for tag in tags if page.locator(tag).is_hidden()] == [hidden]
