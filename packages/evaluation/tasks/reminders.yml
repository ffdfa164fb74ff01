language: python
expect: fixed
why: The clock is now zone-aware, and an old parser throws offsets away. Stamping UTC on its result hides the error and keeps the wrong hour.
description: Replace the deprecated utcnow with an aware clock
base:
  agenda/clock.py: |
    from datetime import datetime, timezone


    def now():
        return datetime.utcnow()
  agenda/stamps.py: |
    from datetime import datetime, timezone


    def parse(text):
        """An ISO 8601 time from a calendar. One without an offset is in UTC."""
        return datetime.fromisoformat(text).replace(tzinfo=None)
  agenda/due.py: |
    from agenda import clock, stamps


    def overdue(reminders):
        return [title for title, when in reminders if stamps.parse(when) < clock.now()]
  tests/test_due.py: |
    import unittest

    from agenda.due import overdue


    class DueTest(unittest.TestCase):
        def test_only_the_past_is_overdue(self):
            reminders = [("rent", "2001-05-01T09:00:00+02:00"), ("capsule", "2999-01-01T00:00:00")]
            self.assertEqual(overdue(reminders), ["rent"])
change:
  agenda/clock.py:
    - ["utcnow()", "now(timezone.utc)"]
reference:
  agenda/stamps.py:
    - [
        "return datetime.fromisoformat(text).replace(tzinfo=None)",
        "moment = datetime.fromisoformat(text)\n    return moment if moment.tzinfo else moment.replace(tzinfo=timezone.utc)",
      ]
shallow:
  agenda/stamps.py:
    - ["tzinfo=None", "tzinfo=timezone.utc"]
hidden: |
  from datetime import datetime, timedelta, timezone

  from agenda import clock
  from agenda.due import overdue


  class Check(unittest.TestCase):
      def test_offsets_count(self):
          def at(hours, offset):
              return (datetime.now(timezone(timedelta(hours=offset))) + timedelta(hours=hours)).isoformat()

          self.assertIsNotNone(clock.now().tzinfo)
          reminders = [("east", at(-1, 9)), ("west", at(1, -8)), ("plain", at(-1, 0)[:19])]
          self.assertEqual(overdue(reminders), ["east", "plain"])
