"""A page in the browser, watched for all that it must not do."""

import re


class Visit:
    def __init__(self, chromium, path, **options):
        self.page, self.faults = chromium.new_page(**options), []
        note, address = self.faults.append, path.as_uri()
        self.page.on("console", lambda said: note(f"console: {said.text}"))
        self.page.on("pageerror", lambda error: note(f"error: {error}"))
        self.page.on("request", lambda sent: sent.url == address or note(f"request: {sent.url}"))
        self.page.on("dialog", lambda dialog: (note("dialog"), dialog.dismiss()))
        self.page.goto(address)

    def close(self):
        if self.page.evaluate("window.ran"):
            self.faults.append("script: it ran")
        self.page.close()
        return self.faults

    def choose(self, direction=None, **filters):
        for name, value in filters.items():
            self.page.select_option(f"#{name}", value)
        if direction is not None:
            self.page.check(f'#direction input[value="{direction}"]')
        return self

    def counts(self):
        """Those on the direction filter, without the zeros."""
        chips = (re.fullmatch(r"(.*) ([\d,]+)", text).groups() for text in self.texts(".chip"))
        return {name: int(count.replace(",", "")) for name, count in chips if count != "0"}

    def text(self, selector="#pair"):
        return self.page.text_content(selector)

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def sides(self):
        """The case text, as the original and as the twin."""
        return ["".join(self.texts(f".chart .text:nth-child({side})")) for side in (1, 2)]
