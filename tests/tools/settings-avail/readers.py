"""What real readers make of the documents."""

from html.parser import HTMLParser

EXTENSIONS = ("table", "strikethrough", "autolink", "tasklist", "footnotes")


class Page(HTMLParser):
    """The tags, links, headings and text of an HTML page."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.headings, self.text = set(), [], [], ""
        self.start = 0
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name == "href"]
        if tag in ("h1", "h2", "h3"):
            self.start = len(self.text)

    def handle_endtag(self, tag):
        if tag in ("h1", "h2", "h3"):
            self.headings.append(self.text[self.start :])

    def handle_data(self, data):
        self.text += data


def render_markdown(test, text):
    extensions = [word for name in EXTENSIONS for word in ("-e", name)]
    return Page(test.run_command("cmark-gfm", "--unsafe", *extensions, input=text).stdout)


def render_man(test, text):
    """The page, once mandoc has found nothing to say of it. Its text is all on one line."""
    lint = test.run_command("mandoc", "-Tlint", input=text)
    test.assertEqual(lint.stdout + lint.stderr, "")
    page = Page(test.run_command("mandoc", "-Thtml", "-Ofragment", input=text).stdout)
    page.text = " ".join(page.text.split())
    return page
