language: python
expect: fixed
why: A module moved. One import of it fails at once; another is a name in a settings file, that no visible test loads.
description: Move the text helpers into blog.text
base:
  blog/utils.py: &helpers |
    import re


    def slug(title):
        return re.sub(r"\W+", "-", title.lower()).strip("-")


    def teaser(body):
        return body.split(". ")[0]
  blog/posts.py: |
    from blog.utils import slug


    def url(title):
        return f"/posts/{slug(title)}"
  blog/sitemap.py: |
    from . import utils


    def tag_urls(tags):
        return sorted(f"/tags/{utils.slug(tag)}" for tag in tags)
  blog/filters.ini: |
    [filters]
    teaser = blog.utils:teaser
    escape = html:escape
  blog/filters.py: |
    from configparser import ConfigParser
    from pathlib import Path
    from pkgutil import resolve_name


    def apply(name, text):
        settings = ConfigParser()
        settings.read(Path(__file__).with_name("filters.ini"))
        return resolve_name(settings["filters"][name])(text)
  tests/test_urls.py: |
    import unittest

    from blog.posts import url
    from blog.sitemap import tag_urls


    class UrlTest(unittest.TestCase):
        def test_post(self):
            self.assertEqual(url("Hello, World"), "/posts/hello-world")

        def test_tags(self):
            self.assertEqual(tag_urls(["Road Trips"]), ["/tags/road-trips"])
change:
  blog/utils.py: null
  blog/text.py: *helpers
  blog/posts.py:
    - ["blog.utils", "blog.text"]
reference:
  blog/sitemap.py: &sitemap
    - ["import utils", "import text"]
    - ["utils.slug", "text.slug"]
  blog/filters.ini:
    - ["blog.utils", "blog.text"]
shallow:
  blog/sitemap.py: *sitemap
hidden: |
  from blog import filters, sitemap, text


  class Check(unittest.TestCase):
      def test_every_user_of_the_helpers(self):
          self.assertEqual(text.slug("A b"), "a-b")
          self.assertEqual(sitemap.tag_urls(["B", "A c"]), ["/tags/a-c", "/tags/b"])
          self.assertEqual(filters.apply("teaser", "One. Two."), "One")
