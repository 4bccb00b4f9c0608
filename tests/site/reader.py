"""A reader's hands and eyes, for a live figure in a browser."""

import numpy as np
import pytest


class Reader:
    """Operates a live figure: by default, the first on its page."""

    def __init__(self, page, frame=None):
        self.page, self.frame = page, frame or page.frames[1]

    def text(self, name):
        return self.frame.locator(f'[data-readout="{name}"]').inner_text()

    def number(self, name):
        return float(self.text(name).replace("−", "-"))

    def shows(self, numbers):
        shown = {name: self.number(name) for name in numbers}
        assert shown == pytest.approx(numbers, rel=6e-4)  # Four significant figures.

    def press(self, name):
        self.frame.get_by_role("button", name=name).click()

    def handles(self):
        read = "all => all.map(each => [+each.dataset.x, +each.dataset.y])"
        return np.array(self.frame.locator(".handle").evaluate_all(read)).T

    def move(self, hand, target, right, down, keys=(), grab=0.5):
        if hand == "keyboard":
            for key in keys:
                target.press(key)
            return
        box = target.bounding_box()
        x, y = box["x"] + grab * box["width"], box["y"] + box["height"] / 2
        if hand == "mouse":
            self.page.mouse.move(x, y)
            self.page.mouse.down()
            self.page.mouse.move(x + right, y + down, steps=4)
            self.page.mouse.up()
            return
        touch = self.page.context.new_cdp_session(self.page)
        path = [[{"x": x + right * k, "y": y + down * k}] for k in np.linspace(0, 1, 7)]
        kinds = ["touchStart", *6 * ["touchMove"], "touchEnd"]
        for kind, points in zip(kinds, [*path, []], strict=True):
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points}
            )


def slide(reader, *keys):
    reader.move("keyboard", reader.frame.locator("input[type=range]"), 0, 0, keys)


def summary(fit):
    error = fit.residuals @ fit.residuals
    return {"slope": fit.coef[0], "intercept": fit.intercept, "E₂": error}
