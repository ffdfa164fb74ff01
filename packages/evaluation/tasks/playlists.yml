language: python
expect: fixed
why: A default list is shared by all playlists, and a copy shares its original's. The new method is the first to change one in place.
description: Let listeners add a track to a playlist
base:
  music/playlist.py: |
    class Playlist:
        def __init__(self, name, tracks=[]):
            self.name = name
            self.tracks = tracks

        def minutes(self):
            return sum(seconds for _, seconds in self.tracks) // 60
  music/library.py: |
    from music.playlist import Playlist


    def starter_set():
        return [Playlist("Favourites"), Playlist("Later")]


    def duplicate(playlist):
        return Playlist(f"{playlist.name} (copy)", playlist.tracks)
  tests/test_library.py: |
    import unittest

    from music.library import starter_set


    class LibraryTest(unittest.TestCase):
        def test_new_listeners_start_empty(self):
            self.assertEqual([playlist.minutes() for playlist in starter_set()], [0, 0])
change:
  music/playlist.py:
    - [
        "    def minutes",
        "    def add(self, title, seconds):\n        self.tracks.append((title, seconds))\n\n    def minutes",
      ]
  tests/test_adding.py: |
    import unittest

    from music.playlist import Playlist


    class AddingTest(unittest.TestCase):
        def test_a_track_counts(self):
            playlist = Playlist("Run")
            playlist.add("Intro", 180)
            self.assertEqual(playlist.minutes(), 3)
reference:
  music/playlist.py:
    - ["tracks=[]", "tracks=()"]
    - ["= tracks", "= list(tracks)"]
shallow:
  music/playlist.py:
    - ["tracks=[]", "tracks=None"]
    - ["= tracks", "= tracks or []"]
hidden: |
  from music.library import duplicate, starter_set


  class Check(unittest.TestCase):
      def test_playlists_are_independent(self):
          first, second = starter_set()
          first.add("One", 60)
          copy = duplicate(first)
          copy.add("Two", 120)
          self.assertEqual([first.minutes(), second.minutes(), copy.minutes()], [1, 0, 3])
